package dev.biengine.plugin.workload;

import dev.biengine.accelerator.memory.Allowance;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.plugin.beside.SideFile;
import dev.biengine.plugin.job.Executions;
import dev.biengine.plugin.job.JobHistory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.h2.engine.Database;

/**
 * What has been observed of one database's queries, in this run and in earlier ones. It is kept in a file beside the
 * database, which is read when it is first needed. Thread-safe, and takes none of the database's locks.
 */
public final class Workload implements AutoCloseable {
    /** How long counted queries may wait to be stored. */
    public static final Duration SAVE_PERIOD = Duration.ofMinutes(1);

    private static final String FILE = "workload";

    private final Database database;
    private final JobHistory history;
    private final SideFile file;
    private final WorkloadMaps maps;
    private final TableUses tables = new TableUses();
    private final QueryStatistics queries = new QueryStatistics();
    private final ReentrantLock lock = new ReentrantLock();
    private final Allowance allowance;
    private boolean loaded;
    private boolean unsaved;
    private long savedAtNanos = System.nanoTime();

    public Workload(Database database, JobHistory history, MemoryGovernor governor) {
        allowance = new Allowance(governor, this::trim);
        this.database = database;
        this.history = history;
        file = new SideFile(database, FILE);
        maps = new WorkloadMaps(database);
    }

    /** Whether an earlier run may have left one. Cheap, and may be asked while the database is opening. */
    public static boolean isStored(Database database) {
        return new SideFile(database, FILE).exists() || new WorkloadMaps(database).exist();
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

    /** Counts the queries that have finished. Stores all that once a minute, and when a column comes into use. Returns whether some of it is left to store. */
    public boolean keepUp() {
        return upToDate(() -> isSaveDue() ? !save() : unsaved);
    }

    /**
     * Stores all that is known. It gives up rather than wait long: a store that has failed closes with its lock held,
     * which whoever has ours may be waiting for.
     */
    public void trySave() throws InterruptedException {
        if (file.isWritable() && (lock.tryLock() || lock.tryLock(1, TimeUnit.SECONDS))) {
            try {
                upToDate(this::save);
            } finally {
                lock.unlock();
            }
        }
    }

    /** Forgets which columns were in use. */
    public void forgetTables() {
        upToDate(() -> {
            tables.clear();
            return save();
        });
    }

    public void forgetAll() {
        upToDate(() -> {
            tables.clear();
            queries.clear();
            return save();
        });
    }

    /**
     * Takes a workload of version 1 out of H2's store, once the file has it. That writes to the store, so only a
     * statement that has done so itself may cause it.
     */
    public void removeFromStore() {
        if (file.isWritable() && maps.exist() && upToDate(this::save)) {
            maps.remove();
        }
    }

    @Override
    public void close() {
        allowance.close();
    }

    /** Never waits. Whoever has the lock keeps to the allowance by the next reading. */
    private void trim() {
        if (lock.tryLock()) {
            try {
                queries.shrinkTo(allowance.bytes());
            } finally {
                lock.unlock();
            }
        }
    }

    private <T> T upToDate(Supplier<T> reader) {
        lock.lock();
        try {
            if (!loaded) {
                StoredWorkload stored =
                        file.read(in -> StoredWorkload.read(database, in)).orElseGet(maps::read);
                stored.tables().forEach(tables::restore);
                stored.shapes().forEach(queries::restore);
                loaded = true;
            }
            for (Executions executions : history.takeBacklog()) {
                queries.add(executions, database.getMode().squareBracketQuotedNames);
                unsaved = true;
            }
            allowance.fit(queries.bytes());
            return reader.get();
        } finally {
            lock.unlock();
        }
    }

    private boolean isSaveDue() {
        return tables.hasNewColumns() || (unsaved && System.nanoTime() - savedAtNanos >= SAVE_PERIOD.toNanos());
    }

    /** Returns whether the file now has all that is known. */
    private boolean save() {
        StoredWorkload known = new StoredWorkload(tables.toSave(), queries.all());
        savedAtNanos = System.nanoTime();
        if (known.isEmpty()) {
            file.delete();
            unsaved = false;
        } else {
            unsaved = !file.write(known::write) && file.isWritable();
        }
        return !unsaved;
    }
}
