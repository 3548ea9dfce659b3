package dev.biengine.plugin.workload;

import static dev.biengine.plugin.testing.Patience.await;
import static dev.biengine.plugin.workload.QueryStatisticsTest.statistics;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.ReleasedFile;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.StringDataType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The workload of a {@link ReleasedFile}, which is in H2's store. */
class ReleasedWorkloadTest {
    private static final String COLUMNS = "query, user_email, execution_count, total_bytes_processed, reason_message";
    private static final String IN_H2 =
            "SELECT MAX(amount) FROM sales WHERE amount <> ?|SA|1|0|BI_ENGINE is OFF in this session";
    private static final List<String> RELEASED = List.of(Report.QUERY + "|SA|1|214|null", IN_H2);

    @TempDir
    private Path folder;

    private String url;

    @BeforeEach
    void copyFile() throws IOException {
        url = ReleasedFile.copyTo(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ";ACCESS_MODE_DATA=r"})
    void opensWhole(String setting) throws Exception {
        assertWhole(url + setting);
    }

    @Test
    void readingLeavesItInTheStoreAndCountsNothingTwice() throws SQLException {
        for (int run = 2; run <= 3; run++) {
            try (TestConnection db = TestConnection.open(url)) {
                db.execute(Report.QUERY);
                assertThat(statistics(db, "execution_count")).containsExactlyInAnyOrder("1", String.valueOf(run));
            }
        }
        assertThat(storedMaps()).hasSize(2);
    }

    @Test
    void theNextChangeOfTheReservationMovesItOut() throws Exception {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 2)");
        }
        assertThat(storedMaps()).isEmpty();
        assertWhole(url);
    }

    @Test
    void itGoesWithTheReservationsTable() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("DROP ALL OBJECTS");
        }
        assertThat(storedMaps()).isEmpty();
        assertThat(folder).isDirectoryNotContaining("glob:**.bi-*");
    }

    @Test
    void aNewReservationDoesNotBringBackWhatPlainH2Dropped() throws Exception {
        ForkedJvm.plainH2().run(Route.DRIVER_MANAGER, url, "DROP ALL OBJECTS");
        for (int run = 0; run < 2; run++) {
            try (TestConnection db = TestConnection.open(url)) {
                db.execute(TestConnection.RESERVE);
                assertThat(statistics(db, "*")).isEmpty();
            }
        }
    }

    @Test
    void aDamagedRecordIsSkipped() throws Exception {
        try (MVStore store = openStore()) {
            store.openMap(
                            "biEngine.queries",
                            new MVMap.Builder<String, byte[]>()
                                    .keyType(StringDataType.INSTANCE)
                                    .valueType(ByteArrayDataType.INSTANCE))
                    .put("damaged", new byte[] {0, 9, 1});
        }
        assertWhole(url);
    }

    private static void assertWhole(String url) throws Exception {
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(statistics(db, COLUMNS)).containsExactlyInAnyOrderElementsOf(RELEASED);
            await(() -> db.rows("SELECT column_name FROM INFORMATION_SCHEMA.BI_CACHE"), List.of("REGION", "AMOUNT"));
        }
    }

    private List<String> storedMaps() {
        try (MVStore store = openStore()) {
            return store.getMapNames().stream()
                    .filter(name -> name.startsWith("biEngine"))
                    .toList();
        }
    }

    private MVStore openStore() {
        return MVStore.open(folder.resolve("shop.mv.db").toString());
    }
}
