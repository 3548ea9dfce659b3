package dev.biengine.plugin.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What golden files cannot show: the limits, and JDBC's own settings. */
class ResultCacheTest {

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void open() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE m(v INT) AS SELECT x FROM SYSTEM_RANGE(1, 5000)",
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.001)",
                "SET BI_ENGINE ALWAYS");
    }

    @Test
    void keepsTheResultsThatWereUsedLast() throws SQLException {
        String favourite = "SELECT MAX(v) FROM m";
        for (int least = 0; least < 300; least++) {
            db.execute("SELECT SUM(v) FROM m WHERE v > " + least, favourite);
        }
        assertThat(isHit(favourite)).isTrue();
        assertThat(isHit("SELECT SUM(v) FROM m WHERE v > 299")).isTrue();
        assertThat(isHit("SELECT SUM(v) FROM m WHERE v > 0")).isFalse();
    }

    @Test
    void keepsNoResultThatIsLargeForTheReservation() throws SQLException {
        String large = "SELECT v + 1 FROM m";
        db.execute(large);
        assertThat(isHit(large)).isFalse();
        db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 1)", large);
        assertThat(isHit(large)).isTrue();
    }

    @Test
    void aStatementKeepsTheSchemaThatItWasPreparedIn() throws SQLException {
        db.execute(
                "CREATE SCHEMA other",
                "CREATE VIEW part AS SELECT v FROM m WHERE v <= 2",
                "CREATE VIEW other.part AS SELECT v FROM public.m WHERE v >= 2");
        String sql = "SELECT SUM(v) FROM part";
        try (PreparedStatement earlier = db.jdbc().prepareStatement(sql)) {
            db.jdbc().setSchema("OTHER");
            assertThat(TestConnection.rows(earlier.executeQuery())).containsExactly("3");
        }
        assertThat(db.rows(sql)).containsExactly("12502499");
    }

    @Test
    void leavesTheTransactionsTimestampOpen() throws SQLException {
        db.jdbc().setAutoCommit(false);
        db.execute("SELECT SUM(v) FROM m");
        assertThat(db.rows("SELECT CURRENT_TIMESTAMP(9) > MAX(start_time) FROM INFORMATION_SCHEMA.JOBS"
                        + " WHERE state = 'DONE'"))
                .containsExactly("TRUE");
    }

    private boolean isHit(String sql) throws SQLException {
        db.execute(sql);
        return Boolean.parseBoolean(db.lastJob(sql, "cache_hit"));
    }
}
