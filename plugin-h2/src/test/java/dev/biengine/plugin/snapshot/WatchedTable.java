package dev.biengine.plugin.snapshot;

import dev.biengine.accelerator.memory.Shortage;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.CachedTable;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.mvstore.db.MVTable;

/** A table in the cache that counts the leaves that statements read. */
final class WatchedTable {
    private final CachedDatabase database;
    private final MVTable table;
    private final CachedTable cached;
    private final AtomicInteger leavesRead = new AtomicInteger();
    private volatile StatementContext latestLoad;

    WatchedTable(CachedDatabase database, Client client, String name) {
        this.database = database;
        this.table = (MVTable) client.table(name);
        this.cached = database.cache().add(new H2Table(table, table.getDatabase(), (used, columns) -> {}));
    }

    TableData load(Client client, SegmentPruner pruner, Cancellation cancellation, int... columns) {
        StatementContext context = database.context(cancellation);
        latestLoad = context;
        return client.during("TABLE " + table.getName(), () -> {
            RowTree tree =
                    StatementTrees.of(client.session(), List.of(table), true).get(table);
            return cached.snapshot(counting(tree)).load(columns, pruner, context);
        });
    }

    TableData load(Client client, int... columns) {
        return load(client, SegmentPruner.NONE, Cancellation.NEVER, columns);
    }

    /** How many leaves a statement that scans these columns reads. */
    int cost(Client client, int... columns) {
        takeLeavesRead();
        try (TableData data = load(client, columns)) {
            CachedDatabase.rowsOf(data, columns.length);
        }
        return takeLeavesRead();
    }

    /** Compares the columns with what H2's own cursor shows. */
    void check(Client client, int... columns) {
        try (TableData data = load(client, columns)) {
            client.during("TABLE " + table.getName(), () -> client.compare(data, table, columns));
        }
    }

    /** The messages of the limits that the latest load and its scans have met. */
    List<String> shortages() {
        return latestLoad.memory().shortages().stream().map(Shortage::message).toList();
    }

    int leavesRead() {
        return leavesRead.get();
    }

    int takeLeavesRead() {
        return leavesRead.getAndSet(0);
    }

    private RowTree counting(RowTree tree) {
        return (RowTree) Proxy.newProxyInstance(
                RowTree.class.getClassLoader(), new Class<?>[] {RowTree.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("readLeaf")) {
                        leavesRead.incrementAndGet();
                    }
                    return method.invoke(tree, arguments);
                });
    }
}
