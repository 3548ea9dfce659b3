package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2's page cache stays within its size of 1 MB, however often the plugin reads a larger table. */
class PageCacheTest {
    private TestConnection db;

    @BeforeEach
    void openWithAnEmptyCache(@TempDir Path folder) throws SQLException {
        String url = "jdbc:h2:" + folder.resolve("notes") + ";CACHE_SIZE=1024";
        try (TestConnection first = TestConnection.open(url)) {
            first.execute(
                    "CREATE TABLE notes AS SELECT x a, x b, x c, SPACE(200) || x text FROM SYSTEM_RANGE(1, 10000)");
        }
        db = TestConnection.open(url);
        db.execute(TestConnection.RESERVE, "SET BI_ENGINE REQUIRED");
    }

    @AfterEach
    void close() throws SQLException {
        db.close();
    }

    @Test
    void afterLoads() throws SQLException {
        for (String column : List.of("a", "b", "c")) {
            assertThat(db.rows("SELECT SUM(" + column + ") FROM notes")).containsExactly("50005000");
            assertThat(cachedMb()).as("after column %s", column).isLessThanOrEqualTo(1);
        }
    }

    @Test
    void afterASample() throws SQLException {
        db.execute("SELECT SUM(a) FROM notes", "SET BI_ENGINE AUTO");

        assertThat(db.rows("SELECT total_physical_bytes > 2e6 FROM INFORMATION_SCHEMA.TABLE_STORAGE"))
                .containsExactly("TRUE");
        assertThat(cachedMb()).isLessThanOrEqualTo(1);
    }

    @Test
    void afterH2HasScannedWhatWasJustLoaded() throws SQLException {
        db.execute("SELECT SUM(a) FROM notes", "SET BI_ENGINE OFF");

        assertThat(db.rows("SELECT SUM(b) FROM notes")).containsExactly("50005000");
        assertThat(cachedMb()).isLessThanOrEqualTo(1);
    }

    private int cachedMb() {
        return db.database().getStore().getMvStore().getFileStore().getCacheSizeUsed();
    }
}
