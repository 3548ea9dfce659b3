package dev.biengine.plugin.materialized;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.query.DatabaseAccelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.testing.Patience;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What golden files cannot show: restarts, time, threads, and how much a refresh reads. */
@Timeout(120)
class MaterializedViewsTest {
    private static final String SALES = "CREATE TABLE sale(id INT PRIMARY KEY, store INT, qty INT)"
            + " AS SELECT x, MOD(x, 5), MOD(x, 7) FROM SYSTEM_RANGE(1, %d)";
    private static final String BY_STORE = "SELECT store, SUM(qty) qty FROM sale GROUP BY store";
    private static final String TOTAL = "SELECT SUM(qty) FROM sale";
    private static final String CHOSEN = "materialized_view_statistics.materialized_view[1].chosen";

    @Test
    void survivesARestartAndADumpAndFillsItselfAgain(@TempDir Path folder) throws Exception {
        String url = "jdbc:h2:" + folder.resolve("db");
        String dump = "'" + folder.resolve("dump.sql") + "'";
        try (TestConnection db = open(url, 100)) {
            db.execute("CREATE MATERIALIZED VIEW by_store AS " + BY_STORE, "SCRIPT TO " + dump);
        }
        try (TestConnection db = TestConnection.open(url)) {
            await(db, "SELECT last_refresh_time IS NOT NULL FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS");
            assertThat(db.rows("SET BI_ENGINE ALWAYS", TOTAL)).containsExactly("297");
            assertThat(db.lastJob(TOTAL, CHOSEN)).isEqualTo("TRUE");
        }
        try (TestConnection db = TestConnection.open()) {
            db.execute("RUNSCRIPT FROM " + dump, "SET BI_ENGINE ALWAYS");
            assertThat(db.rows(TOTAL)).containsExactly("297");
            assertThat(db.lastJob(TOTAL, CHOSEN)).isEqualTo("TRUE");
        }
    }

    @Test
    void refreshesInTheBackgroundOnlyWhereEnabled() throws Exception {
        try (TestConnection db = open(TestConnection.memoryUrl(), 100)) {
            String create = "CREATE MATERIALIZED VIEW %s OPTIONS (max_staleness = INTERVAL 1 DAY,"
                    + " refresh_interval_minutes = 0.001, enable_refresh = %s) AS " + BY_STORE;
            db.execute(
                    create.formatted("manual", false),
                    create.formatted("automatic", true),
                    "REFRESH MATERIALIZED VIEW manual",
                    "INSERT INTO sale VALUES (0, 0, 1000)");
            await(db, "SELECT SUM(qty) = 1297 FROM automatic");
            assertThat(db.rows("SELECT SUM(qty) FROM manual")).containsExactly("297");
        }
    }

    @Test
    void contentsOlderThanMaxStalenessAreRefreshed() throws Exception {
        try (TestConnection db = open(TestConnection.memoryUrl(), 100)) {
            db.execute(
                    "CREATE MATERIALIZED VIEW by_store OPTIONS (max_staleness = INTERVAL 1 SECOND) AS " + BY_STORE,
                    "INSERT INTO sale VALUES (0, 0, 1000)");
            await(db, "SELECT SUM(qty) = 1297 FROM by_store");
        }
    }

    @Test
    void aRefreshReadsOnlyTheSegmentsThatChanged() throws SQLException {
        try (TestConnection db = open(TestConnection.memoryUrl(), 530_000)) {
            db.execute(BY_STORE);
            String whole = db.lastJob(BY_STORE, "total_bytes_processed");
            db.execute("CREATE MATERIALIZED VIEW by_store AS " + BY_STORE);
            for (String write : List.of(
                    "INSERT INTO sale VALUES (999999, 1, 1)",
                    "UPDATE sale SET qty = 9 WHERE id = 200000",
                    "DELETE FROM sale WHERE id = 7")) {
                db.execute(write, TOTAL);
                assertThat(Long.parseLong(db.lastJob(TOTAL, "total_bytes_processed")))
                        .isBetween(Long.parseLong(whole) / 100, Long.parseLong(whole) / 5);
            }

            // Once nothing reads a whole refresh before the next is due, queries go to the table in between.
            List<String> reasons = new ArrayList<>();
            for (int round = 0; round < 4; round++) {
                db.execute(
                        "UPDATE sale SET qty = qty + 1 WHERE id IN (SELECT x FROM SYSTEM_RANGE(1, 530000, 30000))",
                        TOTAL);
                reasons.add(db.lastJob(TOTAL, "materialized_view_statistics.materialized_view[1].rejected_reason"));
            }
            assertThat(reasons).containsExactly("null", "null", "BASE_TABLE_DATA_CHANGE", "null");
            assertThat(db.rows(TOTAL)).isEqualTo(db.rows("SET BI_ENGINE OFF", TOTAL));
        }
    }

    @Test
    void aViewThatDoesNotFitLeavesQueriesToItsTable() throws SQLException {
        try (TestConnection db = open(TestConnection.memoryUrl(), 20_000)) {
            db.execute(
                    "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.0005)",
                    "CREATE MATERIALIZED VIEW padded AS SELECT qty, LPAD(id, 100) text FROM sale");
            assertThat(db.rows("SELECT (last_refresh_status).reason FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS"))
                    .containsExactly("INSUFFICIENT_RESERVATION");
            String sum = "SELECT SUM(qty) FROM padded";
            assertThat(db.rows(sum)).containsExactly("59998");
            assertThat(db.lastJob(sum, "bi_engine_statistics.acceleration_mode"))
                    .isEqualTo("FULL_QUERY");
            assertThat(db.lastJob(sum, CHOSEN)).isEqualTo("FALSE");
        }
    }

    @Test
    void contentsAndResultsCountAgainstTheReservationAndGiveWay() throws SQLException {
        try (TestConnection db = open(TestConnection.memoryUrl(), 20_000)) {
            String padded = "SELECT LPAD(id, 100) text FROM sale";
            String create = "CREATE MATERIALIZED VIEW padded AS " + padded;
            db.execute(padded);
            long columns = usedBytes(db);
            db.execute(create);
            assertThat(usedBytes(db)).isGreaterThan(columns + 2_000_000);
            db.execute("DROP MATERIALIZED VIEW padded");
            assertThat(usedBytes(db)).isEqualTo(columns);
            db.execute("SET BI_QUERY_CACHE TRUE", padded + " LIMIT 1000");
            assertThat(usedBytes(db)).isGreaterThan(columns + 100_000);
            db.execute(create, "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.001)");
            assertThat(usedBytes(db)).isLessThan(1_100_000);
            assertThat(db.rows("SELECT MAX(LENGTH(text)) FROM padded")).containsExactly("100");
        }
    }

    @Test
    void everyReaderSeesWholeTransactions() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (TestConnection db = open(TestConnection.memoryUrl(), 100)) {
            db.execute("CREATE MATERIALIZED VIEW by_store AS " + BY_STORE);
            List<Future<?>> readers = new ArrayList<>();
            for (String cache : List.of("TRUE", "FALSE")) {
                readers.add(threads.submit(() -> {
                    try (TestConnection reader = db.connectAs("sa")) {
                        reader.execute("SET BI_ENGINE REQUIRED", "SET BI_QUERY_CACHE " + cache);
                        for (int read = 0; read < 500; read++) {
                            assertThat(reader.rows(TOTAL, "SELECT SUM(qty) FROM by_store"))
                                    .containsExactly("297", "297");
                        }
                    }
                    return null;
                }));
            }
            while (!readers.stream().allMatch(Future::isDone)) {
                db.execute(
                        "BEGIN",
                        "UPDATE sale SET qty = qty + 1 WHERE id = 1",
                        TOTAL,
                        "UPDATE sale SET qty = qty - 1 WHERE id = 99",
                        "COMMIT");
            }
            for (Future<?> reader : readers) {
                reader.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void readsAStatementHoweverItWasSavedAndNamesABadOption(@TempDir Path folder) throws Exception {
        try (TestConnection db = open(TestConnection.memoryUrl(), 100)) {
            Path script = Files.writeString(
                    folder.resolve("view.sql"),
                    "\uFEFFcreate\tMaterialized View by_store\r\noptions(Enable_Refresh=false,\r\n\tmax_staleness="
                            + "interval '1' hour) -- why\r\nas " + BY_STORE + "\r\n;\r\n");
            db.execute("RUNSCRIPT FROM '" + script + "'");
            assertThat(db.rows(TOTAL)).containsExactly("297");
            assertThat(db.lastJob(TOTAL, CHOSEN)).isEqualTo("TRUE");
            assertThat(db.error("ALTER MATERIALIZED VIEW by_store SET OPTIONS (max_staleness = INTERVAL 1 YEAR)"))
                    .startsWith("90008: max_staleness must be an interval of whole days");
            assertThat(db.error("CREATE MATERIALIZED VIEW v OPTIONS (enable_refresh = true) SELECT 1"))
                    .startsWith("42001")
                    .contains("[*]SELECT", "AS");
        }
    }

    @Test
    void followsAViewThatOnlyAWindowReads() throws SQLException {
        try (TestConnection db = open(TestConnection.memoryUrl(), 5)) {
            String chosen = "CREATE OR REPLACE VIEW chosen AS SELECT id FROM sale WHERE id %s 2";
            String query = "TABLE largest";
            db.execute(
                    chosen.formatted(">"),
                    "CREATE MATERIALIZED VIEW largest AS SELECT MAX(n) n FROM"
                            + " (SELECT COUNT(*) OVER (PARTITION BY id IN (TABLE chosen)) n FROM sale)");
            assertThat(db.rows(query, chosen.formatted("<"), query)).containsExactly("3", "4");
            assertThat(db.lastJob(query, CHOSEN)).isEqualTo("TRUE");
        }
    }

    @Test
    void aPreparedStatementFindsTheViewAndItsTablesInOneSchema() throws SQLException {
        try (TestConnection db = open(TestConnection.memoryUrl(), 100);
                PreparedStatement create =
                        db.jdbc().prepareStatement("CREATE MATERIALIZED VIEW by_store AS " + BY_STORE)) {
            db.execute("CREATE SCHEMA other", "SET SCHEMA other", SALES.formatted(1));
            create.execute();
            assertThat(db.rows("TABLE other.by_store")).containsExactly("1|1");
        }
    }

    @Test
    void viewsMadeWithoutAReservationStayH2s() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            String sum = "SELECT SUM(qty) FROM theirs";
            db.execute(SALES.formatted(100), "CREATE MATERIALIZED VIEW theirs AS " + BY_STORE, TestConnection.RESERVE);
            assertThat(db.rows("INSERT INTO sale VALUES (0, 0, 1000)", sum)).containsExactly("297");
            assertThat(db.rows("REFRESH MATERIALIZED VIEW theirs", sum)).containsExactly("1297");
            assertThat(db.rows("SELECT * FROM INFORMATION_SCHEMA.MATERIALIZED_VIEWS"))
                    .isEmpty();
            db.execute("DROP MATERIALIZED VIEW theirs");
            assertThat(db.error(sum)).startsWith("42102");
        }
    }

    private static TestConnection open(String url, int sales) throws SQLException {
        TestConnection db = TestConnection.open(url);
        db.execute(SALES.formatted(sales), TestConnection.RESERVE, "SET BI_ENGINE ALWAYS", "SET BI_QUERY_CACHE FALSE");
        return db;
    }

    private static long usedBytes(TestConnection db) {
        return ((DatabaseAccelerator) DatabaseState.of(db.database()).accelerator()).usedBytes();
    }

    private static void await(TestConnection db, String condition) throws Exception {
        Patience.await(() -> db.rows(condition), List.of("TRUE"));
    }
}
