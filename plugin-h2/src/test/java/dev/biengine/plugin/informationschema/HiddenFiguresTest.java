package dev.biengine.plugin.informationschema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ann may read a view that shows some rows of a table, and must learn nothing of the others. */
class HiddenFiguresTest {
    private static final String QUERY = "SELECT COUNT(*) FROM mine WHERE salary >= 987654";
    private static final String MODE = "bi_engine_statistics.acceleration_mode";
    private static final String STAFF = "CREATE TABLE staff(owner VARCHAR, team INT, salary INT) AS "
            + "VALUES ('ANN', 1, 10), ('BOB', 2, 987654), ('BOB', 2, 30)";

    @AutoClose
    private TestConnection db;

    @AutoClose
    private TestConnection ann;

    @BeforeEach
    void open() throws SQLException {
        db = TestConnection.open();
        db.execute(
                STAFF,
                "CREATE VIEW mine AS SELECT salary FROM staff WHERE owner = CURRENT_USER",
                "CREATE USER ann PASSWORD 'ann'",
                "CREATE SCHEMA s AUTHORIZATION ann",
                "GRANT SELECT ON mine TO ann",
                TestConnection.RESERVE);
        ann = db.connectAs("ann");
        ann.execute(Report.ALWAYS, "CREATE VIEW s.own AS SELECT salary FROM (TABLE mine)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                QUERY,
                "SELECT COUNT(*) FROM s.own WHERE salary >= 987654",
                "SELECT (SELECT MAX(salary) FROM mine WHERE salary >= 987654), RAND()",
                "CREATE TABLE s.kept AS SELECT salary FROM s.own WHERE salary >= 987654"
            })
    void bytesOfATableUnderAViewAreWithheld(String sql) throws SQLException {
        ann.execute(sql);
        assertThat(showsBytes(db, sql)).containsExactly("TRUE", "TRUE");
        assertThat(showsBytes(ann, sql)).containsExactly("FALSE", "FALSE");
    }

    @Test
    void bytesFollowThePresentRights() throws SQLException {
        ann.execute(QUERY);
        db.execute("GRANT INSERT ON staff TO ann");
        assertThat(showsBytes(ann, QUERY)).containsExactly("FALSE", "FALSE");
        db.execute("GRANT SELECT ON staff TO ann");
        assertThat(showsBytes(ann, QUERY)).containsExactly("TRUE", "TRUE");
        ann.execute(QUERY);
        db.execute("REVOKE SELECT ON staff FROM ann");
        assertThat(showsBytes(ann, QUERY)).containsExactly("FALSE", "FALSE");
    }

    @Test
    void aNewTableOfTheSameNameDoesNotUncoverThem() throws SQLException {
        ann.execute(QUERY);
        db.execute("DROP TABLE staff CASCADE");
        ann.execute("CREATE LOCAL TEMPORARY TABLE staff(a INT)");
        assertThat(showsBytes(ann, QUERY)).containsExactly("FALSE", "FALSE");
        db.execute(STAFF, "GRANT SELECT ON staff TO ann");
        assertThat(showsBytes(ann, QUERY)).containsExactly("FALSE", "FALSE");
    }

    @Test
    void bytesAreWithheldWhereTheViewNowReadsAnotherTable() throws SQLException {
        db.execute("ALTER TABLE staff RENAME TO earlier", "GRANT SELECT ON earlier TO ann", STAFF);
        ann.execute(QUERY);
        assertThat(showsBytes(ann, QUERY)).containsExactly("FALSE", "FALSE");
    }

    @Test
    void aRebuildKeepsThemForAReaderOfTheTable() throws SQLException {
        db.execute("GRANT SELECT ON staff TO ann");
        ann.execute(QUERY);
        db.execute("ALTER TABLE staff ADD bonus INT");
        assertThat(showsBytes(ann, QUERY)).containsExactly("TRUE", "TRUE");
    }

    @Test
    void explainAnalyzeShowsThePlanWithoutFigures() throws SQLException {
        assertThat(ann.rows("EXPLAIN ANALYZE " + QUERY).get(0))
                .contains("FULL_QUERY", "Scan")
                .doesNotContain("[");
        db.execute("GRANT SELECT ON staff TO ann");
        assertThat(ann.rows("EXPLAIN ANALYZE " + QUERY).get(0)).contains("rows, ", "segments: 1 scanned");
    }

    @Test
    void explainAnalyzeDoesNotNameAViewWithoutRights() throws SQLException {
        String explain = "EXPLAIN ANALYZE SELECT SUM(salary) FROM staff";
        db.execute(
                Report.ALWAYS,
                "CREATE MATERIALIZED VIEW layoffs AS SELECT team, SUM(salary) v FROM staff GROUP BY team",
                "GRANT SELECT ON staff TO ann");
        assertThat(db.rows(explain).get(0)).contains("LAYOFFS");
        assertThat(ann.rows(explain).get(0)).contains("FULL_QUERY").doesNotContain("LAYOFFS", "[");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 / (salary - %d) < 1", "CAST(salary - %d AS TINYINT) * 0 = 0 OR salary = 10"})
    void anErrorOnAHiddenRowChangesNothingThatSheSees(String condition) throws SQLException {
        createViewWithJoin();
        String query = "SELECT COUNT(*) FROM ours WHERE " + condition.formatted(30);
        assertThat(ann.rows("SET BI_ENGINE REQUIRED", query)).containsExactly("1");
        assertThat(ann.lastJob(query, MODE + ", bi_engine_statistics.bi_engine_reasons"))
                .isEqualTo("FULL_QUERY|[]");
    }

    @Test
    void aReasonThatDependsOnRowsHasItsMessageWithheld() throws SQLException {
        String reason = "bi_engine_statistics.bi_engine_reasons[1].message";
        ann.execute("SET BI_ENGINE AUTO", QUERY);
        assertThat(db.lastJob(QUERY, reason)).contains("few rows");
        assertThat(List.of(
                        ann.lastJob(QUERY, reason),
                        ann.rows("SELECT reason_message FROM INFORMATION_SCHEMA.BI_QUERY_STATISTICS")
                                .get(0),
                        ann.rows("EXPLAIN " + QUERY).get(0)))
                .allSatisfy(text -> assertThat(text).contains("no rights on").doesNotContain("few rows"));
    }

    @Test
    void theViewsThatWereUsedAndTheirRefreshesAreWithheld() throws SQLException {
        db.execute("CREATE MATERIALIZED VIEW total AS SELECT SUM(salary) v FROM staff", "GRANT SELECT ON total TO ann");
        ann.execute("TABLE total");
        String views = "materialized_view_statistics IS NULL";
        String times = "SELECT last_refresh_time IS NULL, refresh_watermark IS NULL"
                + " FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS";
        assertThat(db.lastJob("TABLE total", views)).isEqualTo("FALSE");
        assertThat(db.rows(times)).containsExactly("FALSE|FALSE");
        assertThat(ann.lastJob("TABLE total", views)).isEqualTo("TRUE");
        assertThat(ann.rows(times)).containsExactly("TRUE|TRUE");
    }

    @Test
    void theRefreshOfHerOwnViewDoesNotTellOfHiddenRows() throws SQLException {
        String status = "SELECT (last_refresh_status).reason FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS";
        createViewWithJoin();
        ann.execute(
                "CREATE MATERIALIZED VIEW s.probe AS SELECT salary FROM ours WHERE 1 / (salary - 30) < 1",
                "REFRESH MATERIALIZED VIEW s.probe");
        assertThat(ann.rows(status, "TABLE s.probe")).containsExactly("null", "10");
    }

    @Test
    void theCachesAndSizesOfTheTableAreNotListed() throws SQLException {
        ann.execute(QUERY);
        for (String view : List.of("BI_CACHE", "TABLE_STORAGE")) {
            String tables = "SELECT DISTINCT table_name FROM INFORMATION_SCHEMA." + view;
            assertThat(db.rows(tables)).containsExactly("STAFF");
            assertThat(ann.rows(tables)).isEmpty();
        }
    }

    @Test
    void theChangesOfTheReservationNameNoOtherUser() throws SQLException {
        String users = "SELECT user_email FROM INFORMATION_SCHEMA.BI_CAPACITY_CHANGES";
        db.execute("CREATE ROLE bi_engine_admin", "GRANT bi_engine_admin TO ann");
        ann.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 2)");
        assertThat(db.rows(users)).containsExactly("SA", "ANN");
        assertThat(ann.rows(users)).containsExactly("null", "ANN");
    }

    /** In JOBS, and in BI_QUERY_STATISTICS. */
    private static List<String> showsBytes(TestConnection reader, String sql) throws SQLException {
        String shown = "total_bytes_processed IS NOT NULL";
        return List.of(
                reader.lastJob(sql, shown),
                reader.rows("SELECT " + shown + " FROM INFORMATION_SCHEMA.BI_QUERY_STATISTICS WHERE user_email = 'ANN'")
                        .get(0));
    }

    /** A condition on its column moves below the join that hides rows. */
    private void createViewWithJoin() throws SQLException {
        db.execute(
                "CREATE TABLE member(name VARCHAR, team INT) AS VALUES ('ANN', 1), ('ANN', 3), ('ANN', 4), ('ANN', 5)",
                "CREATE VIEW ours AS SELECT salary FROM staff JOIN member USING (team) WHERE name = CURRENT_USER",
                "GRANT SELECT ON ours TO ann");
    }
}
