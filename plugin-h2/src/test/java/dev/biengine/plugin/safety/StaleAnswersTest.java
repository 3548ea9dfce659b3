package dev.biengine.plugin.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results, stored rows and plans are not reused when something besides the tables has changed the answer. */
class StaleAnswersTest {
    private static final String MODE = "bi_engine_statistics.acceleration_mode";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void open() throws SQLException {
        UserCode.CALLERS.clear();
        UserCode.OFFSET.set(0);
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE n(x INT) AS VALUES 1, 2, NULL",
                "CREATE TABLE t(x INT) AS VALUES 1, 2, 3",
                "CREATE TABLE rate(factor INT) AS VALUES 1",
                "CREATE AGGREGATE rated FOR '" + UserCode.Rated.class.getName() + "'",
                UserCode.alias("scaled"),
                UserCode.alias("shifted"),
                TestConnection.RESERVE,
                Report.ALWAYS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"SELECT rated(x) FROM t", "SELECT MAX(r) FROM (SELECT rated(x) OVER () r FROM t)", "TABLE mv"})
    void aUsersAggregateSeesTheTableThatItReads(String query) throws SQLException {
        db.execute("CREATE MATERIALIZED VIEW mv AS SELECT rated(x) total FROM t", "REFRESH MATERIALIZED VIEW mv");
        assertThat(db.rows(query, "UPDATE rate SET factor = 10", query)).containsExactly("6", "60");
        assertThat(db.lastJob(query, MODE)).isEqualTo("FULL_QUERY");
    }

    @Test
    void aDeterministicFunctionSeesEachSessionsVariables() throws SQLException {
        String query = "SELECT SUM(scaled(x)) FROM t";
        try (TestConnection other = db.connectAs("sa")) {
            other.execute(Report.ALWAYS, "SET @tenant = 100");
            db.execute("SET @tenant = 1");
            assertThat(db.rows(query)).containsExactly("6");
            assertThat(other.rows(query)).containsExactly("600");
        }
        assertThat(db.lastJob(query, MODE)).isEqualTo("FULL_QUERY");
    }

    @Test
    void soDoesOneThatH2CallsAsItCompiles() throws SQLException {
        String query = "SELECT SUM(CASE WHEN scaled(1) = 1 THEN x ELSE -x END) FROM t";
        try (TestConnection other = db.connectAs("sa")) {
            other.execute(Report.ALWAYS, "SET @tenant = 100");
            db.execute("SET @tenant = 1");
            assertThat(db.rows(query)).containsExactly("6");
            assertThat(other.rows(query)).containsExactly("-6");
        }
        assertThat(db.lastJob(query, MODE)).isEqualTo("FULL_QUERY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT SUM(shifted(x)) FROM t", "TABLE mv"})
    void aFunctionWithoutAConnectionIsCalledAgainToo(String query) throws SQLException {
        db.execute("CREATE MATERIALIZED VIEW mv AS SELECT SUM(shifted(x)) total FROM t");
        assertThat(db.rows(query)).containsExactly("6");
        UserCode.OFFSET.set(10);
        assertThat(db.rows(query)).containsExactly("36");
        assertThat(db.lastJob(query, MODE)).isEqualTo("FULL_QUERY");
    }

    @Test
    void aDomainsCheckSeesTheTableThatItReads() throws SQLException {
        String query = "SELECT SUM(CAST(x AS small)) FROM t";
        db.execute("CREATE DOMAIN small AS INT CHECK (VALUE <= 3 * (SELECT factor FROM rate))");
        assertThat(db.rows(query, "UPDATE rate SET factor = 0")).containsExactly("6");
        assertThat(db.error(query)).startsWith("23513");
    }

    @Test
    void aCheckThatIsAddedToADomainAppliesToAMaterializedView() throws SQLException {
        db.execute(
                "CREATE DOMAIN small AS INT", "CREATE MATERIALIZED VIEW mv AS SELECT SUM(CAST(x AS small)) v FROM t");
        assertThat(db.rows("TABLE mv", "ALTER DOMAIN small ADD CHECK (VALUE < 3)"))
                .containsExactly("6");
        assertThat(db.error("TABLE mv")).startsWith("23513");
    }

    @Test
    void aMaterializedViewFollowsANameThatPassesToAnotherView() throws SQLException {
        db.execute(
                "CREATE VIEW part AS SELECT x FROM t WHERE x < 2",
                "CREATE MATERIALIZED VIEW mv AS SELECT SUM(x) v FROM part");
        assertThat(db.rows("TABLE mv")).containsExactly("1");
        db.execute("ALTER VIEW part RENAME TO earlier", "CREATE VIEW part AS SELECT x FROM t WHERE x > 2");
        assertThat(db.rows("TABLE mv")).containsExactly("3");
        assertThat(db.lastJob("TABLE mv", MODE)).isEqualTo("FULL_QUERY");
    }

    @Test
    void theViewsPlanFollowsASetting() throws SQLException {
        String query = "SELECT x FROM v WHERE RAND() < 2";
        db.execute("CREATE VIEW v AS SELECT x FROM n ORDER BY x LIMIT 1");
        assertThat(db.rows(query)).containsExactly("null");
        db.execute("SET DEFAULT_NULL_ORDERING HIGH", "INSERT INTO n VALUES 3");
        assertThat(db.rows(query)).containsExactly("1");
        assertThat(db.lastJob(query, MODE)).isEqualTo("FULL_INPUT");
    }

    @Test
    void theViewsPlanFollowsANewSelectTrigger() throws SQLException {
        String query = "SELECT x FROM outer_view WHERE RAND() < 2";
        db.execute(
                "CREATE VIEW inner_view AS SELECT x FROM t",
                "CREATE VIEW outer_view AS SELECT x FROM inner_view ORDER BY x LIMIT 1",
                query);
        assertThat(db.lastJob(query, MODE)).isEqualTo("FULL_INPUT");
        db.execute(
                "CREATE TRIGGER audit BEFORE SELECT ON t CALL '" + UserCode.Noting.class.getName() + "'",
                "INSERT INTO t VALUES 4",
                query);
        assertThat(UserCode.CALLERS).containsExactly("SA");
    }
}
