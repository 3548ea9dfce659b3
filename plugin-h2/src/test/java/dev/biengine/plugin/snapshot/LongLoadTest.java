package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What other sessions can do while a load stands still. One that waited for it would wait for ever. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LongLoadTest {
    @Test
    void residentColumnsAreReadAndRefreshedAndAWaitCanBeCancelled() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client loader =
                    database.connect().run("CREATE TABLE t AS SELECT X a, X * 2 b, X * 3 c FROM SYSTEM_RANGE(1, 1000)");
            Client other = database.connect();
            WatchedTable table = new WatchedTable(database, loader, "T");
            table.cost(other, 0);
            AtomicBoolean paused = new AtomicBoolean();
            Cancellation cancelled = () -> {
                throw new CancellationException();
            };
            Cancellation pause = () -> {
                if (paused.compareAndSet(false, true)) {
                    assertThat(rowCount(table.load(other, 0))).isEqualTo(1000);
                    assertThatThrownBy(() -> table.load(other, SegmentPruner.NONE, cancelled, 2))
                            .isInstanceOf(CancellationException.class);
                    assertThatCode(() -> other.run("DELETE FROM t WHERE a = 500"))
                            .doesNotThrowAnyException();
                    assertThat(rowCount(table.load(other, 0))).isEqualTo(999);
                }
            };

            assertThat(rowCount(table.load(loader, SegmentPruner.NONE, pause, 1)))
                    .isEqualTo(1000);

            assertThat(paused).isTrue();
            assertThat(rowCount(table.load(loader, 0, 1))).isEqualTo(999);
        }
    }

    private static int rowCount(TableData data) {
        try (data) {
            return CachedDatabase.rowsOf(data, 1).size();
        }
    }
}
