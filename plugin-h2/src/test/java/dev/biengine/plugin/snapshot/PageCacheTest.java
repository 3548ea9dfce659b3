package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageCacheTest {
    @Test
    void loadsLeaveH2sCacheWithinItsSize(@TempDir Path folder) throws SQLException {
        String url = "jdbc:h2:" + folder.resolve("notes") + ";CACHE_SIZE=1024";
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("CREATE TABLE notes AS SELECT x a, x b, x c, SPACE(200) || x text FROM SYSTEM_RANGE(1, 10000)");
        }
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(TestConnection.RESERVE, "SET BI_ENGINE REQUIRED");
            for (String column : new String[] {"a", "b", "c"}) {
                assertThat(db.rows("SELECT SUM(" + column + ") FROM notes")).containsExactly("50005000");

                assertThat(db.database().getStore().getMvStore().getFileStore().getCacheSizeUsed())
                        .as("MB after column %s", column)
                        .isLessThanOrEqualTo(1);
            }
        }
    }
}
