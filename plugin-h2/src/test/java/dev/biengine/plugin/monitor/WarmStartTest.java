package dev.biengine.plugin.monitor;

import static dev.biengine.plugin.testing.Patience.await;
import static dev.biengine.plugin.testing.Report.ALWAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmStartTest {
    private static final String ROWS =
            "SELECT X id, MOD(X, 7) n, 's' || MOD(X, 5) s, X unused FROM SYSTEM_RANGE(1, %d)";
    private static final String REPORT = "SELECT s, SUM(n) FROM t GROUP BY s";

    private String url;

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void useTwoColumns(@TempDir Path folder) throws SQLException {
        url = "jdbc:h2:" + folder.resolve("shop") + ";MAX_COMPACT_TIME=0";
        db = TestConnection.open(url);
        db.execute(
                "CREATE TABLE t AS " + ROWS.formatted(1000),
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1, preferred_tables = ['public.t*'])",
                ALWAYS,
                REPORT);
    }

    @Test
    void openingLoadsTheColumnsInUseBeforeAnyStatement() throws Exception {
        restart();

        await(() -> MetricsTest.namesOf(db).size(), 1);
        await(() -> MetricsTest.metricsOf(db).getTableBytes().keySet(), Set.of("PUBLIC.T"));
        awaitCached("T|N|1000", "T|S|1000");
    }

    @Test
    void shortRunsForgetNothing() throws Exception {
        for (int run = 0; run < 20; run++) {
            restart();
            Thread.sleep(run);
        }

        awaitCached("T|N|1000", "T|S|1000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE OR REPLACE TABLE t AS %s",
                "CREATE OR REPLACE TABLE t AS SELECT s, unused, n FROM (%s)",
                "DROP TABLE t; CREATE TABLE t(id INT, n INT, s VARCHAR, unused INT); INSERT INTO t %s",
                "CREATE TABLE fresh AS %s; ALTER TABLE t RENAME TO old; ALTER TABLE fresh RENAME TO t",
                "DELETE FROM t WHERE id > 600; INSERT INTO t %s WHERE X > 600; ALTER TABLE t ADD extra INT FIRST",
                "TRUNCATE TABLE t; INSERT INTO t %s"
            })
    void aRebuiltTableGetsThemToo(String rebuild) throws Exception {
        db.execute(rebuild.formatted(ROWS.formatted(1500)).split("; "));

        awaitCached("T|N|1500", "T|S|1500");
        assertThat(db.rows(REPORT)).isEqualTo(db.rows("SET BI_ENGINE OFF", REPORT));
    }

    @Test
    void aReloadMayPauseAndCommitLate() throws Exception {
        db.execute("TRUNCATE TABLE t");
        awaitCached();
        try (TestConnection loader = db.connectAs("sa")) {
            loader.execute("BEGIN", "INSERT INTO t " + ROWS.formatted(1000));
            // Long enough for the uncommitted rows to be taken for the reload.
            Thread.sleep(800);
            loader.execute("COMMIT");
        }

        awaitCached("T|N|1000", "T|S|1000");
    }

    @Test
    void onlyTheRowsThatWereWantedAreLoaded() throws Exception {
        db.execute("CREATE TABLE trips AS " + ROWS.formatted(200_000), "SELECT MAX(s) FROM trips WHERE id > 150000");
        List<String> before = cached();
        assertThat(before).hasSize(4).noneMatch(column -> column.endsWith("|200000"));

        restart();

        awaitCached(before.toArray(String[]::new));
    }

    @Test
    void theLatestColumnsThatFitAreLoaded() throws Exception {
        db.execute(
                "CREATE TABLE texts AS SELECT MOD(X, 9) n, 'a long and unique text ' || X s FROM SYSTEM_RANGE(1, 20000)",
                "SELECT MAX(s), MAX(n) FROM texts",
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.0004)");

        restart();

        awaitCached("T|N|1000", "T|S|1000", "TEXTS|N|20000");
    }

    @Test
    void aTableThatIsNoLongerPreferredStaysOut() throws Exception {
        db.execute(
                "CREATE TABLE tiny AS " + ROWS.formatted(10),
                "SELECT SUM(n) FROM tiny",
                "ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.tiny'])");

        restart();

        awaitCached("TINY|N|10");
    }

    private void restart() throws SQLException {
        db.close();
        db = TestConnection.open(url);
    }

    /** Once warming has ended. */
    private void awaitCached(String... columns) throws Exception {
        await(() -> MetricsTest.namesOf(db).size(), 1);
        await(() -> MetricsTest.metricsOf(db).isWarming() ? List.of("warming") : cached(), List.of(columns));
    }

    private List<String> cached() throws SQLException {
        return db.rows("SELECT table_name, column_name, cached_rows FROM INFORMATION_SCHEMA.BI_CACHE ORDER BY 1, 2");
    }
}
