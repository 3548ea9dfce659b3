package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class JobsTest {

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void createTables() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE sales(id INT PRIMARY KEY, amount INT) AS VALUES (1, 5)",
                "CREATE TABLE stores(id INT)",
                "CREATE VIEW inner_view AS SELECT * FROM sales WHERE id IN (SELECT id FROM stores)",
                "CREATE VIEW outer_view AS SELECT * FROM inner_view",
                "CREATE ALIAS count_sales FOR '" + JobsTest.class.getName() + ".countSales'",
                "SET BI_ENGINE OFF",
                "ALTER BI_CAPACITY `acme.region-us.default` SET OPTIONS (size_gb = 1)");
    }

    public static int countSales(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM sales")) {
            count.next();
            return count.getInt(1);
        }
    }

    @Test
    void describesAFinishedQueryWithItsTextAsSent() throws SQLException {
        db.execute(" select amount /* all */ from sales ; ");
        assertThat(jobs("""
                        project_id, project_number, user_email, job_type, statement_type, query, state,
                        total_bytes_processed, total_bytes_billed, error_result, cache_hit, referenced_tables,
                        parent_job_id, materialized_view_statistics,
                        creation_time = start_time AND end_time >= start_time AND total_slot_ms >= 0"""))
                .containsExactly("acme|0|SA|QUERY|SELECT| select amount /* all */ from sales ; |DONE|0|0|null|FALSE"
                        + "|[ROW (acme, PUBLIC, SALES)]|null|null|TRUE");
    }

    @Test
    void aQuerySeesItselfRunning() throws SQLException {
        assertThat(db.rows("SELECT state, end_time, bi_engine_statistics FROM INFORMATION_SCHEMA.JOBS"
                        + " WHERE statement_type = 'SELECT'"))
                .containsExactly("RUNNING|null|null");
    }

    @Test
    void namesEachKindOfStatementAndGivesEachAReason() throws SQLException {
        db.execute(
                "INSERT INTO stores VALUES 1",
                "UPDATE stores SET id = 2",
                "MERGE INTO sales KEY (id) VALUES (1, 6)",
                "CREATE TABLE copy AS SELECT * FROM sales",
                "ALTER TABLE copy ADD COLUMN note INT",
                "DROP TABLE copy",
                "VALUES 1",
                "SET BI_ENGINE AUTO");
        assertThat(jobs("statement_type, bi_engine_statistics.bi_engine_reasons[1].code"))
                .containsExactly(
                        "INSERT|UNSUPPORTED_SQL_TEXT",
                        "UPDATE|UNSUPPORTED_SQL_TEXT",
                        "MERGE|UNSUPPORTED_SQL_TEXT",
                        "CREATE_TABLE_AS_SELECT|OTHER_REASON",
                        "ALTER_TABLE|OTHER_REASON",
                        "DROP_TABLE|UNSUPPORTED_SQL_TEXT",
                        "SELECT|UNSUPPORTED_SQL_TEXT",
                        "SET|UNSUPPORTED_SQL_TEXT");
    }

    @Test
    void listsTheTablesBehindViewsAndSubqueries() throws SQLException {
        db.execute("WITH v AS (SELECT * FROM (SELECT * FROM outer_view)) SELECT * FROM v, INFORMATION_SCHEMA.USERS");
        assertThat(jobs("referenced_tables"))
                .containsExactly("[ROW (acme, PUBLIC, SALES), ROW (acme, PUBLIC, STORES)]");
    }

    @Test
    void listsTheTablesOfEveryDerivedTable() throws SQLException {
        db.execute("SELECT * FROM (SELECT (SELECT MAX(id) FROM sales) a), (SELECT (SELECT MAX(id) FROM stores) b)");
        assertThat(jobs("referenced_tables"))
                .containsExactly("[ROW (acme, PUBLIC, SALES), ROW (acme, PUBLIC, STORES)]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT RANK() OVER (ORDER BY %s) FROM sales",
                "SELECT id FROM sales QUALIFY LAG(%s) OVER (ORDER BY id) > 0",
                "SELECT id FROM sales LIMIT %s",
                "SELECT id FROM sales UNION SELECT 1 LIMIT %s"
            })
    void listsTheTablesThatH2Overlooks(String query) throws SQLException {
        db.execute(query.formatted("(SELECT COUNT(*) FROM stores)"));
        assertThat(jobs("referenced_tables"))
                .containsExactly("[ROW (acme, PUBLIC, SALES), ROW (acme, PUBLIC, STORES)]");
    }

    @Test
    void aPreparedStatementKeepsItsTablesWhenTheyAreAltered() throws SQLException {
        try (PreparedStatement query = db.jdbc().prepareStatement("SELECT id FROM stores")) {
            query.executeQuery();
            db.execute("ALTER TABLE stores ADD COLUMN note INT");
            query.executeQuery();
        }
        assertThat(jobs("referenced_tables")).first().isEqualTo("[ROW (acme, PUBLIC, STORES)]");
        assertThat(jobs("referenced_tables")).last().isEqualTo("[ROW (acme, PUBLIC, STORES)]");
    }

    @Test
    void aFailedJobIsDoneWithItsError() throws SQLException {
        db.error("SELECT * FROM missing WHERE id = 7");
        db.error("SELECT amount / (id - 1) FROM sales");
        assertThat(jobs("state, statement_type, query, error_result.reason, error_result.message"))
                .containsExactly(
                        "DONE|null|SELECT * FROM missing WHERE id = ***|notFound|Table \"MISSING\" not found",
                        "DONE|SELECT|SELECT amount / (id - 1) FROM sales|invalidQuery|Division by zero: \"5\"");
    }

    @Test
    void eachExecutionIsAJobAndReuseIsACacheHit() throws SQLException {
        try (PreparedStatement query = db.jdbc().prepareStatement("SELECT amount FROM sales WHERE id = ?")) {
            for (int id : new int[] {1, 1, 2}) {
                query.setInt(1, id);
                query.executeQuery();
            }
        }
        assertThat(jobs("cache_hit, bi_engine_statistics.bi_engine_reasons[1].message"))
                .containsExactly(
                        "FALSE|BI_ENGINE is OFF in this session",
                        "TRUE|H2 reused the result of an earlier execution",
                        "FALSE|BI_ENGINE is OFF in this session");
        assertThat(jobs("job_id")).doesNotHaveDuplicates();
    }

    @Test
    void whatAFunctionRunsIsNoJob() throws SQLException {
        assertThat(db.rows("SELECT count_sales()")).containsExactly("1");
        assertThat(jobs("query")).containsExactly("SELECT count_sales()");
    }

    @Test
    void severalStatementsAreAScriptWithChildren() throws SQLException {
        String script = "INSERT INTO stores VALUES 1; CREATE TABLE t(a INT); SET BI_ENGINE AUTO; TABLE t; DROP TABLE t";
        db.execute(script);
        assertThat(jobs("statement_type"))
                .containsExactly("SCRIPT", "INSERT", "CREATE_TABLE", "SET", "SELECT", "DROP_TABLE");
        assertThat(
                        db.rows(
                                "SELECT parent.query, COUNT(*) FROM INFORMATION_SCHEMA.JOBS parent"
                                        + " JOIN INFORMATION_SCHEMA.JOBS child ON child.parent_job_id = parent.job_id GROUP BY parent.query"))
                .containsExactly(script + "|5");
    }

    @Test
    void nothingIsRecordedWithoutAReservation() throws SQLException {
        db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)", "TABLE sales");
        db.error("nonsense");
        db.execute(RESERVE, "TABLE stores");
        assertThat(jobs("query")).containsExactly("TABLE stores");
    }

    @Test
    void theViewsAreInTheCatalogWithTheirTypes() throws SQLException {
        assertThat(TestConnection.rows(db.jdbc().getMetaData().getTables(null, "INFORMATION_SCHEMA", "JOBS%", null)))
                .hasSize(3);
        assertThat(db.rows("SELECT column_name, data_type FROM INFORMATION_SCHEMA.COLUMNS"
                        + " WHERE table_name = 'JOBS' AND data_type IN ('ROW', 'ARRAY') ORDER BY ordinal_position"))
                .containsExactly(
                        "ERROR_RESULT|ROW",
                        "REFERENCED_TABLES|ARRAY",
                        "BI_ENGINE_STATISTICS|ROW",
                        "MATERIALIZED_VIEW_STATISTICS|ROW");
    }

    /** The finished jobs, other than the driver's own, changes of the reservation and these queries. */
    private List<String> jobs(String columns) throws SQLException {
        return db.rows(
                "SELECT " + columns + " FROM INFORMATION_SCHEMA.JOBS"
                        + " WHERE query <> 'CALL DATABASE()' AND query NOT LIKE 'ALTER BI_CAPACITY%' AND query NOT LIKE '%INFORMATION_SCHEMA.JOBS%'");
    }
}
