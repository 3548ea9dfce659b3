package dev.biengine.plugin.monitor;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.plugin.job.JobHistory;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.workload.Workload;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.h2.engine.Database;
import org.h2.mvstore.db.MVTable;
import org.h2.table.Table;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread that counts a database's queries, stores its workload and starts its warming. It takes none of the
 * database's locks, and is never interrupted, which would close H2's file.
 */
public final class Monitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Database database;
    private final ColumnCache cache;
    private final JobHistory history;
    private final Workload workload;
    private final WarmStarts warmStarts;
    private final Metrics metrics;
    private final Registration registration = new Registration();
    private final Thread thread = new Thread(this::run, "bi-engine-monitor");
    private volatile boolean resuming;
    private volatile boolean closed;

    public Monitor(Database database, Reservation reservation, ColumnCache cache, TableSnapshots snapshots) {
        DatabaseState state = DatabaseState.of(database);
        this.database = database;
        this.cache = cache;
        history = state.history();
        workload = state.workload();
        warmStarts = new WarmStarts(database, reservation, cache, snapshots, workload, history);
        metrics = new Metrics(cache, snapshots, workload, this::isWarming);
    }

    /** After a restart, all is left to the thread, since the first statement may be waiting. */
    public void start(boolean reopened) {
        resuming = reopened;
        if (!reopened) {
            registration.register(database.getName(), metrics);
        }
        history.whenBacklogIsLong(() -> LockSupport.unpark(thread));
        thread.setDaemon(true);
        thread.start();
    }

    public void reservationChanged(Reservation reservation) {
        warmStarts.follow(reservation);
    }

    /** Notes that a query wants a table, and these of its columns. */
    public void used(Table table, Map<String, ColumnDemand> columns) {
        TableName name = TableName.of(table);
        // A table that is dropped under a running query loses its name.
        if (!closed && table.isValid() && table instanceof MVTable stored && !TableName.isLocal(table)) {
            workload.tableUses().record(name, columns);
            warmStarts.watch(name, stored);
        }
    }

    public boolean isWarming() {
        return resuming || cache.isWarming();
    }

    /** Stores the workload. The thread is not waited for: it requests no more loads, and ends on its own. */
    @Override
    public void close() {
        closed = true;
        warmStarts.follow(Reservation.NONE);
        history.whenBacklogIsLong(() -> {});
        LockSupport.unpark(thread);
        registration.close();
        try {
            workload.trySave();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            // H2 reports it if the store has failed.
            LOG.debug("The latest statistics of {} were not stored", database.getName(), e);
        }
    }

    private void run() {
        if (resuming) {
            guarded(warmStarts::afterRestart);
            resuming = false;
            registration.register(database.getName(), metrics);
        }
        long nextLook = System.nanoTime() + PERIOD_NANOS;
        while (true) {
            LockSupport.parkNanos(nextLook - System.nanoTime());
            if (closed) {
                return;
            }
            guarded(workload::keepUp);
            if (System.nanoTime() - nextLook >= 0) {
                guarded(warmStarts::afterRebuilds);
                nextLook = System.nanoTime() + PERIOD_NANOS;
            }
        }
    }

    /** A step can meet a table that is being dropped, or a store that is closing. */
    private void guarded(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.debug("A background step for {} failed, and will be tried again", database.getName(), e);
        }
    }
}
