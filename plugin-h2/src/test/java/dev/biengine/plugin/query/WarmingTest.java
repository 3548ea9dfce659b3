package dev.biengine.plugin.query;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Warming, and the estimate of what it will take. */
class WarmingTest {
    private static final int[] BOTH_COLUMNS = {0, 1};

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void reserve() throws SQLException {
        db = TestConnection.open();
        for (String table : List.of("a", "b", "c")) {
            db.execute("CREATE TABLE " + table
                    + " AS SELECT X * 100003 n, 'text ' || MOD(X, 50) s FROM SYSTEM_RANGE(1, 100000)");
        }
        db.execute(RESERVE);
    }

    @Test
    void countingWarmsOnlyPreferredTables() throws SQLException {
        db.execute("SELECT COUNT(*) FROM a");
        assertThat(residentShares()).containsExactly(0.0, 0.0, 0.0);
        db.execute("ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.a', 'public.b*'])");
        db.execute("SELECT COUNT(*) FROM a WHERE _ROWID_ = 1", "SELECT MAX(_ROWID_) FROM b");
        assertThat(residentShares()).containsExactly(0.0, 0.0, 0.0);
        db.execute("SELECT COUNT(*) FROM a UNION ALL SELECT COUNT(*) FROM b UNION ALL SELECT COUNT(*) FROM c");
        assertThat(residentShares()).containsExactly(1.0, 1.0, 0.0);
    }

    @Test
    void warmingEvictsNothingAndKeepsNoQueryOut() throws SQLException {
        db.execute("SET BI_ENGINE REQUIRED", "SELECT MAX(n), MAX(s) FROM a");
        double gibibytes = 1.5 * accelerator().usedBytes() / (1L << 30);
        db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = " + gibibytes + ")");
        db.execute("CALL BI_ENGINE.WARM('public.b')", "CALL BI_ENGINE.WARM('public.c')");
        assertThat(residentShares()).startsWith(1.0).containsOnlyOnce(1.0);
        assertThat(db.rows("SELECT MAX(n), MAX(s) FROM c")).containsExactly("10000300000|text 9");
    }

    @Test
    void theCallSaysWhyItCannotWarm() throws SQLException {
        db.execute("CREATE VIEW v AS TABLE a", "CREATE USER ann PASSWORD 'ann'");
        assertThat(db.error("CALL BI_ENGINE.WARM('public.missing')")).startsWith("42102");
        assertThat(db.error("CALL BI_ENGINE.WARM('public.v')")).endsWith("it is not a stored table");
        try (TestConnection ann = db.connectAs("ann")) {
            assertThat(ann.error("CALL BI_ENGINE.WARM('public.a')")).startsWith("90096");
        }
        db.execute("ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.b'])");
        assertThat(db.error("CALL BI_ENGINE.WARM('public.a')")).endsWith("it is not in preferred_tables");
        db.execute("CALL BI_ENGINE.WARM('public.b')", "DROP SCHEMA BI_ENGINE CASCADE");
        assertThat(db.error("CALL BI_ENGINE.WARM('public.b')")).endsWith("there is no reservation");
    }

    @Test
    void tableStorageEstimatesWhatWarmingTakes() throws SQLException {
        db.execute("""
                CREATE TABLE mixed AS SELECT X id, DATEADD(MINUTE, X, TIMESTAMP '2025-01-01 00:00:00') ts,
                  CAST(MOD(X * 37, 9000) / 100.0 AS NUMERIC(9, 2)) price, 'customer ' || ORA_HASH(X, 5000) who,
                  'order ' || X reference, X > 0 always FROM SYSTEM_RANGE(1, 100000)""", "CALL BI_ENGINE.WARM('public.mixed')");
        awaitWarming();
        String estimate = db.rows(
                        "SELECT total_physical_bytes FROM INFORMATION_SCHEMA.TABLE_STORAGE WHERE table_name = 'MIXED'")
                .get(0);
        assertThat(Long.parseLong(estimate)).isCloseTo(accelerator().usedBytes(), withinPercentage(30));
    }

    private List<Double> residentShares() {
        awaitWarming();
        return Stream.of("A", "B", "C")
                .map(name -> session().getDatabase().getMainSchema().getTableOrView(session(), name))
                .map(table -> accelerator().snapshots().residentShare(table, BOTH_COLUMNS))
                .toList();
    }

    private void awaitWarming() {
        while (accelerator().isWarming()) {
            Thread.onSpinWait();
        }
    }

    private DatabaseAccelerator accelerator() {
        return (DatabaseAccelerator) DatabaseState.of(session().getDatabase()).accelerator();
    }

    private SessionLocal session() {
        return (SessionLocal) ((JdbcConnection) db.jdbc()).getSession();
    }
}
