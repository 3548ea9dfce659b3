package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.testing.Patience.await;
import static dev.biengine.plugin.testing.Report.ALWAYS;
import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CacheViewTest {
    private static final String COLUMNS = "SELECT table_name, column_name FROM INFORMATION_SCHEMA.BI_CACHE";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void reserve() throws SQLException {
        db = TestConnection.open();
        db.execute("""
                CREATE TABLE t AS SELECT CAST(MOD(X, 200) AS INT) n, 's' || MOD(X, 5) s, X / 500 runs, SQRT(X) root, X unused
                FROM SYSTEM_RANGE(1, 1000)""", RESERVE, ALWAYS, "SET BI_QUERY_CACHE FALSE");
    }

    @Test
    void hasARowForEachCachedColumn() throws SQLException {
        assertThat(db.rows(COLUMNS)).isEmpty();

        db.execute("SELECT MAX(n), MAX(s), MAX(runs), MAX(root) FROM t", "SELECT SUM(n) FROM t");

        assertThat(db.rows("""
                        SELECT * EXCEPT (cached_bytes, last_used), last_used > CURRENT_TIMESTAMP - INTERVAL '1' HOUR
                        FROM INFORMATION_SCHEMA.BI_CACHE"""))
                .containsExactly(
                        "PUBLIC|T|N|FRAME_OF_REFERENCE|1000|2|TRUE",
                        "PUBLIC|T|S|DICTIONARY|1000|1|TRUE",
                        "PUBLIC|T|RUNS|RUN_LENGTH|1000|1|TRUE",
                        "PUBLIC|T|ROOT|FLOAT_BITS|1000|1|TRUE");
        assertThat(db.rows("""
                        SELECT cached_bytes / 1000 FROM `region-us`.INFORMATION_SCHEMA.BI_CACHE
                        WHERE column_name IN ("N", "ROOT")""")).containsExactly("1", "8");
    }

    @Test
    void warmingIsNoUse() throws Exception {
        db.execute("CALL BI_ENGINE.WARM('public.t')");

        await(
                () -> db.rows("SELECT COUNT(*), SUM(hits), MAX(last_used) FROM INFORMATION_SCHEMA.BI_CACHE"),
                List.of("5|0|null"));
    }

    @Test
    void followsRenamingAndDropping() throws SQLException {
        db.execute("SELECT SUM(n) FROM t", "ALTER TABLE t RENAME TO u", "ALTER TABLE u RENAME COLUMN n TO m");
        assertThat(db.rows(COLUMNS)).containsExactly("U|M");

        assertThat(db.rows("DROP TABLE u", COLUMNS)).isEmpty();
        assertThat(db.rows("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)", COLUMNS))
                .isEmpty();
    }

    @Test
    void showsOnlyTablesThatTheReaderMaySelectFrom() throws SQLException {
        db.execute(
                "CREATE USER ann PASSWORD 'ann'",
                "GRANT INSERT ON t TO ann",
                "CREATE LOCAL TEMPORARY TABLE own AS SELECT n FROM t",
                "SELECT SUM(n) FROM t",
                "SELECT SUM(n) FROM own");
        assertThat(db.rows(COLUMNS)).containsExactly("OWN|N", "T|N");

        try (TestConnection ann = db.connectAs("ann")) {
            assertThat(ann.rows(COLUMNS)).isEmpty();
            db.execute("GRANT SELECT ON t TO ann");
            assertThat(ann.rows(COLUMNS)).containsExactly("T|N");
        }
    }
}
