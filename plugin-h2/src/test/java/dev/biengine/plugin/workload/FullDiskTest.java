package dev.biengine.plugin.workload;

import static dev.biengine.plugin.testing.Patience.await;
import static dev.biengine.plugin.workload.QueryStatisticsTest.statistics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.SmallDisk;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullDiskTest {
    @TempDir
    private Path folder;

    @Test
    void readsAndNewConnectionsGoOnAfterAReportOnANewColumn() throws Exception {
        // No write of H2's own may still be under way when the disk fills.
        String url = SmallDisk.url(folder.resolve("shop")) + ";WRITE_DELAY=0";
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(Report.CREATE_TABLE, TestConnection.RESERVE, Report.ALWAYS, "CHECKPOINT");
            Queue<String> refused = SmallDisk.fill(folder);

            assertThat(db.rows(Report.QUERY, Report.MODE)).isEqualTo(Report.OUTPUT);
            await(refused::isEmpty, false);

            assertThat(refused).doesNotContain("shop.mv.db");
            assertThat(db.database().getStore().getMvStore().hasUnsavedChanges())
                    .isFalse();
            try (TestConnection other = db.connectAs("sa")) {
                assertThat(other.rows("SELECT SUM(amount) FROM sales")).containsExactly("5050");
            }
            SmallDisk.makeRoom(folder);
        }
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, "query")).contains(Report.QUERY);
        }
    }

    /** H2 adds a map to its store whenever more transactions are open than ever before. */
    @Test
    void aRefreshBesideOpenTransactionsWritesNothing() throws Exception {
        String url = SmallDisk.url(folder.resolve("shop")) + ";WRITE_DELAY=0";
        try (TestConnection db = TestConnection.open(url);
                TestConnection second = db.connectAs("sa");
                TestConnection third = db.connectAs("sa")) {
            db.execute(
                    Report.CREATE_TABLE,
                    TestConnection.RESERVE,
                    "CREATE MATERIALIZED VIEW totals OPTIONS (enable_refresh = false) AS"
                            + " SELECT region, SUM(amount) total FROM sales GROUP BY region");
            for (TestConnection reader : List.of(db, second, third)) {
                reader.execute("BEGIN", "TABLE sales");
            }
            db.database().checkpoint();
            Set<String> maps = db.database().getStore().getMvStore().getMapNames();

            db.execute("CALL BQ.REFRESH_MATERIALIZED_VIEW('public.totals')");

            assertThat(db.rows("SELECT last_refresh_time IS NOT NULL FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS"))
                    .containsExactly("TRUE");
            assertThat(db.database().getStore().getMvStore().getMapNames()).isEqualTo(maps);
        }
    }
}
