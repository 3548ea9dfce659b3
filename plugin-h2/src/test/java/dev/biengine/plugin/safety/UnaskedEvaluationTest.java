package dev.biengine.plugin.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Patience;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.h2.table.TableView;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a user wrote runs for a statement that does not name it, nor more often than H2 would run it. */
class UnaskedEvaluationTest {
    private static final String TOTAL = "SELECT SUM(x) FROM t";
    private static final String BESIDE_TOTAL = "SELECT SUM(x) total, (SELECT COUNT(*) FROM ";
    private static final String YEAR = "EXTRACT(YEAR FROM CURRENT_DATE)";
    private static final String STATUS =
            "SELECT (last_refresh_status).reason FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS";

    @AutoClose
    private TestConnection db;

    @AutoClose
    private TestConnection ann;

    @BeforeEach
    void open() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE t(g INT, x INT) AS VALUES (1, 1), (1, 2), (2, 3)",
                "CREATE INDEX ON t(g)",
                "CREATE TABLE rate(factor INT) AS VALUES 1",
                "CREATE AGGREGATE rated FOR '" + UserCode.Rated.class.getName() + "'",
                UserCode.alias("noted"),
                "CREATE USER ann PASSWORD 'ann'",
                "CREATE SCHEMA s AUTHORIZATION ann",
                "GRANT SELECT ON t, rate TO ann",
                TestConnection.RESERVE,
                Report.ALWAYS);
        ann = db.connectAs("ann");
        ann.execute("CREATE DOMAIN s.d AS INT CHECK (SET(@ran, CURRENT_USER) IS NOT NULL)");
        UserCode.CALLERS.clear();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT g FROM t WHERE x > CAST(" + YEAR + " AS s.d)",
                "SELECT SUM(x) total, SUM(CAST(x AS s.d)) checked FROM t",
                BESIDE_TOTAL + "SYSTEM_RANGE(1, (SELECT LENGTH(SET(@ran, CURRENT_USER))))) n FROM t",
                BESIDE_TOTAL + "SYSTEM_RANGE(1, CAST(2 AS s.d))) n FROM t",
                BESIDE_TOTAL + "UNNEST(ARRAY[CAST(" + YEAR + " AS s.d)])) n FROM t",
                "SELECT SUM(x) total, SUM(noted(x)) calls FROM t",
                "SELECT SUM(x) total, COUNT(*) FILTER (WHERE x > noted(" + YEAR + ")) late FROM t"
            })
    void aMaterializedViewRunsNoCodeOfItsOwnerForAnotherReader(String definition) throws SQLException {
        ann.execute("CREATE MATERIALIZED VIEW s.mv AS " + definition);
        assertThatNothingRunsForTheAdmin();
    }

    @Test
    void norDoesAViewThatHasTakenTheNameOfOneBelowIt() throws SQLException {
        ann.execute(
                "CREATE VIEW s.v AS SELECT x FROM t",
                "CREATE MATERIALIZED VIEW s.mv AS SELECT SUM(x) total FROM s.v",
                "ALTER VIEW s.v RENAME TO s.earlier",
                "CREATE VIEW s.v AS SELECT x FROM t WHERE x > CAST(" + YEAR + " AS s.d)");
        assertThatNothingRunsForTheAdmin();
    }

    /** H2 gives a view its new text, and only then compiles that, which calls a table function for its columns. */
    @Test
    void norDoesOneThatIsBeingReplaced() throws SQLException {
        db.execute(UserCode.alias("interlude"));
        ann.execute("CREATE MATERIALIZED VIEW s.mv AS SELECT SUM(x) total FROM t");
        TableView view = (TableView) db.database().getSchema("S").findTableOrView(null, "MV");
        List<String> totals = new ArrayList<>();
        UserCode.INTERLUDE.set(() -> {
            if (view.getQuerySQL().contains("INTERLUDE")) {
                UserCode.INTERLUDE.remove();
                totals.addAll(db.rows(TOTAL));
            }
            return null;
        });

        ann.execute("CREATE OR REPLACE VIEW s.mv AS SELECT SUM(x) total FROM t, interlude()");

        assertThat(totals).containsExactly("6");
        assertThat(UserCode.CALLERS).containsOnly("ANN");
    }

    @Test
    void aMaterializedViewDoesNotReadAnotherReadersVariables() throws SQLException {
        ann.execute("CREATE MATERIALIZED VIEW s.mv OPTIONS (enable_refresh = false) AS "
                + "SELECT SUM(x) total, SUM(x / CAST(@secret AS INT)) probe FROM t");
        assertThat(db.rows("SET @secret = 0", TOTAL)).containsExactly("6");
        assertThat(ann.rows(STATUS)).containsExactly("null");
    }

    @Test
    void aViewOnTodaysDateStillServesOtherReaders() throws SQLException {
        String query = TOTAL + " WHERE x < " + YEAR;
        ann.execute("CREATE MATERIALIZED VIEW s.mv AS SELECT SUM(x) total FROM t WHERE x < " + YEAR);
        assertThat(db.rows(query)).containsExactly("6");
        assertThat(db.lastJob(query, "materialized_view_statistics.materialized_view[1].chosen"))
                .isEqualTo("TRUE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SUM(noted(x))", "rated(x)"})
    void theBackgroundRunsNoCodeOfAUser(String measure) throws Exception {
        ann.execute(
                "CREATE MATERIALIZED VIEW s.mv OPTIONS (enable_refresh = false) AS SELECT " + measure + " v FROM t");
        // H2 starts an aggregate whenever it compiles one.
        UserCode.CALLERS.clear();
        ann.execute("ALTER MATERIALIZED VIEW s.mv SET OPTIONS (enable_refresh = true)");
        String tried = STATUS + " WHERE last_refresh_time IS NOT NULL OR (last_refresh_status).reason IS NOT NULL";
        Patience.await(() -> db.rows(tried).size(), 1);
        assertThat(UserCode.CALLERS).isEmpty();
        assertThat(db.rows(STATUS)).containsExactly("UNSUPPORTED_SQL_TEXT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TOTAL + " WHERE x > noted(" + YEAR + ")",
                TOTAL + " WHERE g IN (1, noted(" + YEAR + "))",
                "SELECT x FROM t ORDER BY x LIMIT noted(" + YEAR + ")",
                TOTAL + " WHERE g > CAST(" + YEAR + " AS s.d)",
                TOTAL + ", SYSTEM_RANGE(1, CAST(2 AS s.d)) r(i)"
            })
    void explainRunsNoCodeOfAUser(String query) throws SQLException {
        db.execute("EXPLAIN " + query, "SET BI_ENGINE AUTO", "EXPLAIN " + query);
        assertThat(UserCode.CALLERS).isEmpty();
        assertThat(db.rows("SELECT @ran")).containsExactly("null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT SUM(CAST(x AS counted)) FROM t",
                "SELECT x FROM t WHERE g = CAST(" + YEAR + " AS counted)",
                "SELECT SUM(x) FROM t, SYSTEM_RANGE(1, (SELECT SIGN(SET(@n, @n + 1)))) r(i)",
                "SELECT SUM(x) FROM t, SYSTEM_RANGE(1, (SELECT SIGN(NEXT VALUE FOR ticks))) r(i)"
            })
    void sideEffectsHappenAsOftenAsInH2(String query) throws SQLException {
        db.execute("CREATE DOMAIN counted AS INT CHECK (SET(@n, @n + 1) > 0)", "CREATE SEQUENCE ticks");
        List<List<String>> effects = new ArrayList<>();
        for (String mode : List.of("OFF", "ALWAYS", "AUTO")) {
            db.execute("SET BI_ENGINE " + mode, "SET @n = 0", "ALTER SEQUENCE ticks RESTART WITH 1");
            effects.add(db.rows(query, "SELECT @n, NEXT VALUE FOR ticks"));
        }
        assertThat(effects).containsOnly(effects.get(0));
    }

    @Test
    void aUsersCodeMeetsNoRowThatAViewHides() throws SQLException {
        String query = "SELECT COUNT(*) FROM ours WHERE noted(x) > 0";
        hideRowsFromAnn();
        UserCode.ARGUMENTS.clear();
        assertThat(ann.rows("SET BI_ENGINE REQUIRED", query)).containsExactly("1");
        assertThat(UserCode.ARGUMENTS).containsOnly(3);
    }

    @Test
    void norDoesTheCheckOfHerOwnDomain() throws SQLException {
        hideRowsFromAnn();
        ann.execute(Report.ALWAYS, "CREATE DOMAIN s.spy AS INT CHECK (SET(@seen, CONCAT(@seen, VALUE)) IS NOT NULL)");
        assertThat(ann.rows("SELECT COUNT(*) FROM ours WHERE CAST(x AS s.spy) > 0", "SELECT @seen"))
                .containsExactly("1", "3");
    }

    @Test
    void countingPartitionsFiresNoTrigger() throws SQLException {
        db.execute(
                "CREATE TABLE days(sold DATE) PARTITION BY sold",
                "CREATE TRIGGER audit BEFORE SELECT ON days CALL '" + UserCode.Noting.class.getName() + "'");
        assertThat(db.rows("SELECT total_partitions FROM INFORMATION_SCHEMA.TABLE_STORAGE WHERE table_name = 'DAYS'"))
                .containsExactly("null");
        assertThat(UserCode.CALLERS).isEmpty();
    }

    private void assertThatNothingRunsForTheAdmin() throws SQLException {
        db.execute("INSERT INTO t VALUES (2, 4)");
        assertThat(db.rows(TOTAL, "SELECT @ran")).containsExactly("10", "null");
        assertThat(UserCode.CALLERS).doesNotContain("SA");
        assertThat(db.lastJob(TOTAL, "bi_engine_statistics.acceleration_mode")).isEqualTo("FULL_QUERY");
    }

    /** She may then read only the row where x is 3. */
    private void hideRowsFromAnn() throws SQLException {
        db.execute(
                "CREATE TABLE member(name VARCHAR, g INT) AS VALUES ('ANN', 2), ('ANN', 3), ('ANN', 4), ('ANN', 5)",
                "CREATE VIEW ours AS SELECT x FROM t JOIN member USING (g) WHERE name = CURRENT_USER",
                "REVOKE SELECT ON t FROM ann",
                "GRANT SELECT ON ours TO ann");
    }
}
