package dev.biengine.plugin.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A size of 0 stops the acceleration, and changes the meaning of no statement. */
class OffSwitchTest {
    private static final String SWITCH_OFF = "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)";

    @Test
    void aPipelineRunsAsItDidWithAReservation(@TempDir Path folder) throws SQLException {
        String url = "jdbc:h2:" + folder.resolve("shop");
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(TestConnection.RESERVE, "CREATE SCHEMA mart");
            runPipeline(db, 1);
            db.execute(SWITCH_OFF);
            runPipeline(db, 2);
        }
        try (TestConnection db = TestConnection.open(url)) {
            runPipeline(db, 3);
        }
    }

    private static void runPipeline(TestConnection db, int night) throws SQLException {
        db.execute(
                "CREATE OR REPLACE TABLE mart.sales AS SELECT " + night + " amount",
                "CREATE OR REPLACE MATERIALIZED VIEW mart.total AS SELECT SUM(amount) amount FROM mart.sales",
                "CREATE MATERIALIZED VIEW mart.counted AS SELECT COUNT(*) n FROM mart.sales",
                "CREATE TABLE `acme.mart.extra`(amount INT)",
                "INSERT INTO mart.sales VALUES 10",
                "ALTER BI_CAPACITY ADD PREFERRED TABLES ('mart.*')",
                "CALL BI_ENGINE.WARM('mart.sales')",
                "CALL BQ.REFRESH_MATERIALIZED_VIEW('mart.total')");
        assertThat(db.rows("TABLE mart.total", "TABLE mart.counted", "SELECT COUNT(*) FROM mart.extra"))
                .containsExactly(Integer.toString(10 + night), "2", "0");
        db.execute("DROP TABLE `acme.mart.extra`", "DROP MATERIALIZED VIEW mart.counted");
    }

    @Test
    void aDatabaseThatNeverHadAReservationOrHasDroppedItIsPlainH2() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute("CREATE TABLE t(v INT)");
            assertIsPlainH2(db);
            db.execute(TestConnection.RESERVE, SWITCH_OFF, "DROP SCHEMA BI_ENGINE CASCADE");
            assertIsPlainH2(db);
        }
    }

    private static void assertIsPlainH2(TestConnection db) throws SQLException {
        assertThat(db.error("CREATE OR REPLACE TABLE t(v INT)")).startsWith("42101");
        assertThat(db.error("CALL BI_ENGINE.WARM('public.t')")).endsWith("there is no reservation");
        db.execute("CREATE TABLE `p.d.t`(v INT)", "DROP TABLE \"P.D.T\"");
    }
}
