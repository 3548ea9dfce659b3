package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.biengine.accelerator.storage.CachedTable;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.storage.source.SourceTable;
import dev.biengine.plugin.testing.Patience;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.h2.mvstore.db.MVTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GivingWayTest {
    private static final int ROWS = 20_000;

    private final AtomicInteger leavesWarmed = new AtomicInteger();

    @Test
    void warmingStopsForAStatementOnItsTableAndThenGoesOn() throws Exception {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            CachedDatabase.Client client =
                    database.connect().run("CREATE TABLE t AS SELECT X a, X * 2 b FROM SYSTEM_RANGE(1, " + ROWS + ")");
            MVTable table = (MVTable) client.table("T");
            CachedTable cached = database.cache().add(stallingUntilWaiting(Thread.currentThread(), table));
            database.cache().warm(cached, Map.of(0, RowSpan.ALL));
            while (leavesWarmed.get() == 0) {
                Thread.onSpinWait();
            }

            AtomicInteger warmedBeforeStatement = new AtomicInteger();
            client.during("TABLE t", () -> {
                RowTree tree = onEachLeaf(
                        StatementTrees.of(client.session(), List.of(table), true)
                                .get(table),
                        () -> warmedBeforeStatement.compareAndSet(0, leavesWarmed.get()));
                try (TableData data = client.load(cached.snapshot(tree), 1)) {
                    return client.compare(data, table, new int[] {1});
                }
            });
            Patience.await(database.cache()::isWarming, false);

            assertThat(warmedBeforeStatement.get()).isBetween(1, leavesWarmed.get() / 10);
            assertThat(cached.residentRows(new int[] {0})).isEqualTo(ROWS);
        }
    }

    /** Warming stands still in its first leaf until the statement waits for it. */
    private SourceTable stallingUntilWaiting(Thread statement, MVTable table) {
        SourceTable source = new H2Table(table, table.getDatabase(), (used, columns) -> {});
        Runnable stall = () -> {
            if (leavesWarmed.incrementAndGet() == 1) {
                while (statement.getState() != Thread.State.TIMED_WAITING) {
                    Thread.onSpinWait();
                }
            }
        };
        return Reflection.newProxy(SourceTable.class, (proxy, method, arguments) -> {
            if (!method.getName().equals("readLatest")
                    || !Thread.currentThread().getName().equals("bi-engine-warmer")) {
                return method.invoke(source, arguments);
            }
            @SuppressWarnings("unchecked")
            Consumer<RowTree> reader = (Consumer<RowTree>) arguments[0];
            source.readLatest(tree -> reader.accept(onEachLeaf(tree, stall)));
            return null;
        });
    }

    private static RowTree onEachLeaf(RowTree tree, Runnable action) {
        return Reflection.newProxy(RowTree.class, (proxy, method, arguments) -> {
            if (method.getName().equals("readLeaf")) {
                action.run();
            }
            return method.invoke(tree, arguments);
        });
    }
}
