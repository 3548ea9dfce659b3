package dev.biengine.plugin.workload;

import static dev.biengine.plugin.testing.Report.ALWAYS;
import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueryStatisticsTest {

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void reserve() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE t(id INT PRIMARY KEY, n INT, s VARCHAR) AS SELECT X, MOD(X, 7), 's' FROM SYSTEM_RANGE(1, 100)",
                "CREATE USER ann PASSWORD 'ann'",
                RESERVE);
    }

    @Test
    void countsEachShapeByMode() throws SQLException {
        db.execute(
                ALWAYS,
                "SELECT SUM(n) FROM t WHERE s <> 'secret' /* run 1 */",
                "select sum(n) from t where s<>'other'",
                "select sum(n) from t where s<>'other'",
                "SET BI_ENGINE OFF",
                "SELECT SUM(n) FROM t WHERE s <> ''");

        assertThat(statistics(db, """
                        query, statement_type, user_email, execution_count, full_query_count, full_input_count,
                        partial_input_count, disabled_count, cache_hit_count, error_count, reason_code, reason_message"""))
                .containsExactly("SELECT SUM(n) FROM t WHERE s <> ?|SELECT|SA|4|3|0|0|1|1|0|OTHER_REASON"
                        + "|BI_ENGINE is OFF in this session");
        assertThat(statistics(db, """
                        ABS(total_ms - 4 * average_ms) < 0.01, max_ms BETWEEN average_ms AND total_ms,
                        ABS(total_ms - 3 * average_accelerated_ms - average_disabled_ms) < 0.01,
                        first_run <= last_run, total_bytes_processed > 0""")).containsExactly("TRUE|TRUE|TRUE|TRUE|TRUE");
    }

    @Test
    void countsOnlyQueriesOnTables() throws SQLException {
        db.execute(
                "INSERT INTO t VALUES (101, 1, 's')",
                "UPDATE t SET n = 2 WHERE id = 101",
                "SELECT 1",
                "TABLE INFORMATION_SCHEMA.JOBS",
                "CREATE TABLE u AS SELECT n FROM t",
                "CREATE OR REPLACE TABLE u AS SELECT n FROM u",
                "INSERT INTO u SELECT n FROM t",
                "BEGIN SELECT MAX(n) FROM t WHERE s = \"secret\"; END");
        db.error("SELECT n / (id - 5) FROM t");
        db.error("SELECT 'secret' FROM missing");

        assertThat(statistics(db, "query, error_count"))
                .containsExactlyInAnyOrder(
                        "CREATE TABLE u AS SELECT n FROM t|0",
                        "CREATE OR REPLACE TABLE u AS SELECT n FROM u|0",
                        "INSERT INTO u SELECT n FROM t|0",
                        "SELECT MAX(n) FROM t WHERE s = ?|0",
                        "SELECT n / (id - ?) FROM t|1");
    }

    @Test
    void outlivesTheHistoryAndMissesNoLookUp() throws SQLException {
        try (PreparedStatement prepared = db.jdbc().prepareStatement("SELECT n FROM t WHERE id = ?")) {
            for (int key = 0; key < 5000; key++) {
                prepared.setInt(1, key);
                prepared.executeQuery().close();
                db.execute("SELECT n FROM t WHERE id = " + key);
            }
        }

        assertThat(statistics(db, "execution_count, reason_message"))
                .containsExactly("10000|H2 is expected to be faster: it reads few rows");
    }

    @Test
    void theCommonestReasonWins() throws SQLException {
        db.execute("SET BI_ENGINE OFF", "SELECT SUM(n + 1) FROM t", ALWAYS, "CREATE TABLE u(v INT)");
        db.execute("ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.u'])");
        db.execute("SELECT SUM(n + 2) FROM t", "SELECT SUM(n + 3) FROM t");

        assertThat(statistics(db, "reason_code")).containsExactly("TABLE_EXCLUDED");
    }

    @Test
    void isBoundedAndKeepsWhatTookTheMostTime() throws SQLException {
        db.execute("CREATE ALIAS PAUSE FOR 'java.lang.Thread.sleep(long)'", "SELECT PAUSE(500) FROM t WHERE id = 1");
        for (int shape = 0; shape < 2 * QueryStatistics.MAX_SHAPES; shape++) {
            db.execute("SELECT n c" + shape + " FROM t WHERE id = 1");
        }

        assertThat(statistics(db, "query"))
                .hasSizeBetween(QueryStatistics.MAX_SHAPES / 2, QueryStatistics.MAX_SHAPES)
                .contains("SELECT PAUSE(?) FROM t WHERE id = ?", "SELECT n c1999 FROM t WHERE id = ?");
    }

    @Test
    void aUserSeesOnlyTheirOwnAndNoHiddenTable() throws SQLException {
        db.execute(
                "CREATE VIEW v AS TABLE t",
                "GRANT SELECT ON v TO ann",
                "CREATE SCHEMA mine AUTHORIZATION ann",
                "CREATE TABLE u(v INT)",
                "ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.u'])",
                "SELECT SUM(n) FROM v");
        try (TestConnection ann = db.connectAs("ann")) {
            assertThat(statistics(ann, "*")).isEmpty();
            ann.execute("SELECT SUM(n) FROM v");
            assertThat(statistics(ann, "user_email, execution_count, reason_message"))
                    .containsExactly("ANN|1|The reason concerns a table that you have no rights on");

            ann.execute("CREATE TABLE mine.total AS SELECT SUM(n) n FROM v", "CALL (SELECT MAX(n) FROM v)");
            assertThat(ann.rows("SELECT bi_engine_statistics FROM INFORMATION_SCHEMA.JOBS"))
                    .noneMatch(job -> job.contains("PUBLIC.T"));
            assertThat(statistics(ann, "reason_message")).hasSize(2).noneMatch(reason -> reason.contains("PUBLIC.T"));
        }
        assertThat(statistics(db, "reason_message")).hasSize(3).allMatch(reason -> reason.contains("PUBLIC.T"));

        db.execute("DROP SCHEMA mine CASCADE", "DROP USER ann", "CREATE USER ann PASSWORD 'ann'");
        try (TestConnection namesake = db.connectAs("ann")) {
            assertThat(statistics(namesake, "*")).isEmpty();
        }
    }

    @Test
    void nothingIsCountedWithoutAReservation() throws SQLException {
        db.execute("TABLE t", "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)", "TABLE t", "SELECT n FROM t");

        assertThat(statistics(db, "query, execution_count")).containsExactly("TABLE t|1");
    }

    static List<String> statistics(TestConnection reader, String columns) throws SQLException {
        return reader.rows("SELECT " + columns + " FROM INFORMATION_SCHEMA.BI_QUERY_STATISTICS");
    }
}
