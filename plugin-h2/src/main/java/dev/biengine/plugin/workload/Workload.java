package dev.biengine.plugin.workload;

import dev.biengine.plugin.job.Executions;
import dev.biengine.plugin.job.JobHistory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.h2.engine.Database;
import org.h2.mvstore.MVStore;

/**
 * What has been observed of one database's queries, in this run and in earlier ones. The stored part is read when it
 * is first needed. Thread-safe, and takes none of the database's locks.
 */
public final class Workload {
    /** The names of the maps. */
    public static final String TABLES = "biEngine.tables";

    public static final String QUERIES = "biEngine.queries";

    private static final long SAVE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Database database;
    private final JobHistory history;
    private final MVStore store;
    private final StoredMap<TableUse> storedTables;
    private final StoredMap<ShapeStatistics> storedQueries;
    private final TableUses tables = new TableUses();
    private final QueryStatistics queries = new QueryStatistics();
    private final ReentrantLock lock = new ReentrantLock();
    private boolean loaded;
    private boolean unsaved;
    private long savedAtNanos = System.nanoTime();

    public Workload(Database database, JobHistory history) {
        this.database = database;
        this.history = history;
        store = database.getStore().getMvStore();
        storedTables = new StoredMap<>(store, TABLES, new TableUseForm());
        storedQueries = new StoredMap<>(store, QUERIES, new ShapeStatisticsForm(database));
    }

    /** Where to record the use of tables, which never waits for the file. */
    public TableUses tableUses() {
        return tables;
    }

    /** The latest first. */
    public List<TableUse> usedTables() {
        return upToDate(tables::recent);
    }

    /** In no particular order. */
    public List<ShapeStatistics> shapes() {
        return upToDate(queries::all);
    }

    public Totals totalsSinceOpening() {
        return upToDate(queries::sinceOpening);
    }

    /** Counts the queries that have finished. Makes all that durable once a minute, and when a column comes into use. */
    public void keepUp() {
        if (upToDate(() -> isSaveDue() && save())) {
            store.commit();
        }
    }

    /**
     * Stores all that is known, for the store's next commit. It gives up rather than wait long: a store that has failed
     * closes with its lock held, which whoever has ours may be waiting for.
     */
    public void trySave() throws InterruptedException {
        if (isWritable() && (lock.tryLock() || lock.tryLock(1, TimeUnit.SECONDS))) {
            try {
                upToDate(this::save);
            } finally {
                lock.unlock();
            }
        }
    }

    /** Forgets which columns were in use. */
    public void forgetTables() {
        forget(tables::clear, storedTables);
    }

    public void forgetAll() {
        forgetTables();
        forget(queries::clear, storedQueries);
    }

    private void forget(Runnable inMemory, StoredMap<?> stored) {
        upToDate(() -> {
            inMemory.run();
            if (isWritable()) {
                stored.delete();
            }
            return this;
        });
    }

    private <T> T upToDate(Supplier<T> reader) {
        lock.lock();
        try {
            if (!loaded) {
                storedTables.read().forEach(tables::restore);
                storedQueries.read().forEach(queries::restore);
                loaded = true;
            }
            for (Executions executions : history.takeBacklog()) {
                queries.add(executions, database.getMode().squareBracketQuotedNames);
                unsaved = true;
            }
            return reader.get();
        } finally {
            lock.unlock();
        }
    }

    private boolean isSaveDue() {
        return tables.hasNewColumns() || (unsaved && System.nanoTime() - savedAtNanos > SAVE_NANOS);
    }

    private boolean save() {
        List<TableUse> used = tables.toSave();
        unsaved = false;
        savedAtNanos = System.nanoTime();
        if (!isWritable()) {
            return false;
        }
        boolean tablesChanged = storedTables.write(used);
        return storedQueries.write(queries.all()) || tablesChanged;
    }

    private boolean isWritable() {
        return database.isPersistent() && !database.isReadOnly() && !store.isReadOnly();
    }
}
