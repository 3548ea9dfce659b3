package dev.biengine.plugin.workload;

import static dev.biengine.plugin.testing.Patience.await;
import static dev.biengine.plugin.testing.Report.ALWAYS;
import static dev.biengine.plugin.workload.QueryStatisticsTest.statistics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.PrintingLog;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredWorkloadTest {
    private static final String FILE = "shop.bi-workload.trace.db";

    @TempDir
    private Path folder;

    private String url;
    private List<String> stored;

    @BeforeEach
    void createFile() throws SQLException {
        url = "jdbc:h2:" + folder.resolve("shop");
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(Report.statements());
            db.execute("SET BI_ENGINE OFF", "SELECT MAX(amount) FROM sales WHERE amount <> 987654321");
            stored = statistics(db, "*");
            assertThat(stored).hasSize(2);
        }
    }

    @Test
    void statisticsGoOnAfterARestartAndHoldNoLiteral() throws Exception {
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, "*")).isEqualTo(stored).noneMatch(row -> row.contains("987654321"));
            db.execute(Report.QUERY);
            assertThat(statistics(db, "execution_count")).containsExactlyInAnyOrder("2", "1");
        }
    }

    @Test
    void plainH2OpensAndCompactsTheFile() throws Exception {
        assertThat(ForkedJvm.plainH2().run(Route.DRIVER_MANAGER, url, Report.QUERY, "SHUTDOWN COMPACT"))
                .containsExactly("0|2550", "1|2500");

        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, "*")).isEqualTo(stored);
            awaitWarmStart(db);
        }
    }

    @Test
    void aReadOnlyDatabaseUsesWhatIsStoredAndCountsInMemory() throws Exception {
        byte[] file = Files.readAllBytes(folder.resolve("shop.mv.db"));
        try (TestConnection db = TestConnection.open(url + ";ACCESS_MODE_DATA=r")) {
            awaitWarmStart(db);
            db.execute(Report.QUERY);
            assertThat(statistics(db, "execution_count")).containsExactlyInAnyOrder("2", "1");
            db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)");
        }
        assertThat(folder.resolve("shop.mv.db")).hasBinaryContent(file);
    }

    /** A copy of an open file is what a killed process leaves. */
    @Test
    void aNewlyUsedColumnIsDurableWithoutACloseAndDisturbsNobody() throws Exception {
        try (TestConnection db = TestConnection.open(url + ";WRITE_DELAY=0");
                TestConnection writer = db.connectAs("sa")) {
            db.execute("CREATE TABLE late AS SELECT X FROM SYSTEM_RANGE(1, 10)", ALWAYS);
            writer.execute("BEGIN", "DELETE FROM sales");
            long dataId = db.database().getModificationDataId();
            db.execute("SELECT SUM(x) FROM late");

            await(() -> shapesInCopy().contains("SELECT SUM(x) FROM late"), true);

            assertThat(db.database().getModificationDataId()).isEqualTo(dataId);
            db.execute("SELECT SUM(x) FROM late");
            assertThat(statistics(db, "query, cache_hit_count")).contains("SELECT SUM(x) FROM late|1");
            writer.execute("ROLLBACK");
        }
        try (TestConnection copy = TestConnection.open("jdbc:h2:" + folder.resolve("copy"))) {
            assertThat(copy.rows(Report.QUERY)).containsExactly("0|2550", "1|2500");
            await(() -> copy.rows("SELECT COUNT(*) FROM INFORMATION_SCHEMA.BI_CACHE"), List.of("3"));
        }
    }

    @Test
    void aUserKeepsTheirStatisticsAndANamesakeDoesNotGetThem() throws Exception {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("CREATE USER ann PASSWORD 'ann'", "GRANT SELECT ON sales TO ann");
            try (TestConnection ann = db.connectAs("ann")) {
                ann.execute("TABLE sales");
            }
        }
        try (TestConnection ann = TestConnection.open(url, "ann")) {
            assertThat(statistics(ann, "query, total_bytes_processed IS NOT NULL"))
                    .containsExactly("TABLE sales|TRUE");
        }
        ForkedJvm.plainH2().run(Route.DRIVER_MANAGER, url, "DROP USER ann", "CREATE USER ann PASSWORD 'ann'");
        try (TestConnection ann = TestConnection.open(url, "ann")) {
            assertThat(statistics(ann, "query")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP ALL OBJECTS", "DROP SCHEMA BI_ENGINE CASCADE"})
    void allGoesWithTheReservationsTable(String statement) throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(statement);
            assertThat(statistics(db, "*")).isEmpty();
        }
        assertThat(folder.resolve(FILE)).doesNotExist();
    }

    @Test
    void alsoIfPlainH2DroppedThat() throws Exception {
        ForkedJvm.plainH2().run(Route.DRIVER_MANAGER, url, "DROP ALL OBJECTS");
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, "*")).isEmpty();
        }
        assertThat(folder.resolve(FILE)).doesNotExist();
    }

    @Test
    void sizeZeroKeepsOnlyTheStatistics() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)");
        }
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(DatabaseState.of(db.database()).workload().usedTables()).isEmpty();
            assertThat(statistics(db, "*")).isEqualTo(stored);
        }
    }

    @Test
    void aNewPasswordForTheAdminLosesNothing() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, "*")).isEqualTo(stored);
            db.execute("ALTER USER sa SET PASSWORD 'sa'");
        }
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, "*")).isEqualTo(stored);
        }
    }

    @Test
    void aFileThatCannotBeUsedIsLoggedOnce() throws Exception {
        Files.delete(folder.resolve(FILE));
        Files.createDirectories(folder.resolve(FILE).resolve("in the way"));

        assertThat(ForkedJvm.withPlugin(PrintingLog.OPTION)
                        .run(Route.DRIVER_MANAGER, url, ALWAYS, Report.QUERY, Report.MODE))
                .containsAll(Report.OUTPUT)
                .filteredOn(line -> line.contains(FILE))
                .hasSize(1);
    }

    private List<String> shapesInCopy() throws Exception {
        Files.copy(
                folder.resolve(FILE),
                folder.resolve(FILE.replace("shop", "copy")),
                StandardCopyOption.REPLACE_EXISTING);
        Files.copy(folder.resolve("shop.mv.db"), folder.resolve("copy.mv.db"), StandardCopyOption.REPLACE_EXISTING);
        try (TestConnection copy = TestConnection.open("jdbc:h2:" + folder.resolve("copy"))) {
            return statistics(copy, "query");
        }
    }

    private static void awaitWarmStart(TestConnection db) throws Exception {
        await(() -> db.rows("SELECT column_name FROM INFORMATION_SCHEMA.BI_CACHE"), List.of("REGION", "AMOUNT"));
    }
}
