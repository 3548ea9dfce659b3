package dev.biengine.plugin.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.SmallDisk;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A query that the accelerator does not finish. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppedQueryTest {
    private static final String OUTCOME =
            "(bi_engine_statistics).acceleration_mode, CARDINALITY((bi_engine_statistics).bi_engine_reasons)";

    @Test
    void oneThatTimesOutIsShownWhereItRan() throws SQLException {
        String endless = "SELECT SUM(a.x * b.x - c.x) FROM t a, t b, t c";
        try (TestConnection db = TestConnection.open()) {
            db.execute(
                    "CREATE TABLE t AS SELECT x FROM SYSTEM_RANGE(1, 20000)",
                    TestConnection.RESERVE,
                    "SET BI_ENGINE ALWAYS",
                    "SET QUERY_TIMEOUT 300");

            assertThat(db.error(endless)).startsWith("57014");
            assertThat(db.error("CREATE TABLE u(s NUMERIC) AS " + endless)).startsWith("57014");

            db.execute("SET QUERY_TIMEOUT 0");
            assertThat(db.lastJob(endless, OUTCOME)).isEqualTo("FULL_QUERY|0");
            assertThat(db.lastJob("CREATE TABLE u(s NUMERIC) AS " + endless, OUTCOME))
                    .isEqualTo("FULL_INPUT|0");
        }
    }

    @Test
    void whateverAHelperThrowsTheStatementGetsItsAnswer(@TempDir Path folder) throws SQLException {
        AtomicBoolean armed = new AtomicBoolean();
        SmallDisk.beforeEachRead(folder, () -> {
            if (Thread.currentThread().getName().equals("bi-engine-worker") && armed.getAndSet(false)) {
                raise(new Throwable("What no catch clause expects"));
            }
        });
        String threads = System.setProperty("biengine.threads", "2");
        try (TestConnection db = TestConnection.open(SmallDisk.url(folder.resolve("db")) + ";CACHE_SIZE=64")) {
            db.execute(
                    "CREATE TABLE t AS SELECT x FROM SYSTEM_RANGE(1, 300000)",
                    TestConnection.RESERVE,
                    "SET BI_ENGINE ALWAYS",
                    "CHECKPOINT");

            armed.set(true);
            assertThat(db.rows("SELECT SUM(x) FROM t")).containsExactly("45000150000");
            assertThat(armed).isFalse();

            assertThat(db.rows("SELECT SUM(x + 1) FROM t")).containsExactly("45000450000");
            assertThat(db.lastJob("SELECT SUM(x + 1) FROM t", OUTCOME)).isEqualTo("FULL_QUERY|0");
        } finally {
            System.getProperties().compute("biengine.threads", (name, value) -> threads);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void raise(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
