package dev.biengine.plugin.command;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SessionModeTest {
    private static final String REPORT = "SELECT region, SUM(amount) FROM sales GROUP BY region";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void createTables() throws SQLException {
        db = TestConnection.open();
        db.execute("CREATE TABLE sales(region INT, amount INT) AS VALUES (1, 5)", "CREATE TABLE other(id INT)");
    }

    @Test
    void offIsTheReasonAndOnlyInItsSession() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE OFF", REPORT);
        try (TestConnection other = db.connectAs("sa")) {
            other.execute("SET BI_ENGINE = ALWAYS", REPORT);
        }
        assertThat(db.rows(
                        "SELECT bi_engine_statistics FROM INFORMATION_SCHEMA.JOBS WHERE query LIKE '%GROUP BY region'"))
                .satisfiesExactly(
                        off -> assertThat(off)
                                .isEqualTo("ROW (DISABLED, BI_ENGINE_DISABLED,"
                                        + " [ROW (OTHER_REASON, BI_ENGINE is OFF in this session)])"),
                        always -> assertThat(always).isEqualTo("ROW (FULL, FULL_QUERY, [])"));
    }

    @Test
    void doesNotCommit() throws SQLException {
        db.jdbc().setAutoCommit(false);
        db.execute("INSERT INTO other VALUES 1", "SET BI_ENGINE TO OFF", "ROLLBACK");
        assertThat(db.rows("TABLE other")).isEmpty();
    }

    @Test
    void anUnknownModeIsRefusedWithTheChoices() {
        assertThat(db.error("SET BI_ENGINE SOMETIMES"))
                .contains("SET BI_ENGINE [*]SOMETIMES", "ALWAYS", "AUTO", "OFF", "REQUIRED");
    }

    @Test
    void requiredGivesTheReasonsEveryTime() throws SQLException {
        try (PreparedStatement report = db.jdbc().prepareStatement(REPORT)) {
            report.executeQuery();
            db.execute("SET BI_ENGINE REQUIRED");
            for (int execution = 0; execution < 3; execution++) {
                assertThatThrownBy(report::executeQuery)
                        .hasMessageContainingAll("BI_ENGINE is REQUIRED", "NO_RESERVATION", "ALTER BI_CAPACITY");
            }
            db.execute("SET BI_ENGINE AUTO");
            assertThat(TestConnection.rows(report.executeQuery())).containsExactly("1|5");
        }
    }

    @Test
    void requiredExemptsWritesAndQueriesOnNoUserTable() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE REQUIRED", "UPDATE sales SET amount = 6", "EXPLAIN " + REPORT);
        assertThat(db.rows("SELECT 1")).containsExactly("1");
        assertThat(db.rows("SELECT COUNT(*) FROM SYSTEM_RANGE(1, 3)")).containsExactly("3");
        assertThat(db.rows("SELECT COUNT(*) FROM INFORMATION_SCHEMA.BI_CAPACITIES"))
                .containsExactly("1");
    }

    @Test
    void changingTheModeOrTheReservationEndsResultReuse() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE OFF");
        try (PreparedStatement report = db.jdbc().prepareStatement(REPORT)) {
            report.executeQuery();
            report.executeQuery();
            db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 2)");
            report.executeQuery();
            report.executeQuery();
            db.execute("SET BI_ENGINE ALWAYS");
            report.executeQuery();
        }
        assertThat(db.rows("SELECT cache_hit FROM INFORMATION_SCHEMA.JOBS WHERE query = '" + REPORT + "'"))
                .containsExactly("FALSE", "TRUE", "FALSE", "TRUE", "FALSE");
    }
}
