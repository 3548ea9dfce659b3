package dev.biengine.plugin.monitor;

import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.plugin.job.JobHistory;
import dev.biengine.plugin.job.LimitsMet;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.h2.engine.Database;
import org.h2.mvstore.db.MVTable;
import org.h2.table.Table;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The background work that counts a database's queries, stores its workload and starts its warming. It follows on
 * statements, sleeps without them, and takes none of the database's locks.
 */
public final class Monitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
    private static final Duration PERIOD = Duration.ofMillis(250);

    private final Database database;
    private final ColumnCache cache;
    private final JobHistory history;
    private final Workload workload;
    private final WarmStarts warmStarts;
    private final Metrics metrics;
    private final Registration registration = new Registration();
    private final Chore resumption = new Chore(Lane.UPKEEP, this::resume);
    private final Chore counting = new Chore(Lane.UPKEEP, this::count);
    private final Chore saving = new Chore(Lane.UPKEEP, this::count);
    private final Chore watching = new Chore(Lane.UPKEEP, this::watch);
    private volatile boolean resuming;

    public Monitor(
            Database database,
            Reservation reservation,
            ColumnCache cache,
            TableSnapshots snapshots,
            LimitsMet limitsMet) {
        DatabaseState state = DatabaseState.of(database);
        this.database = database;
        this.cache = cache;
        history = state.history();
        workload = state.workload();
        warmStarts = new WarmStarts(database, reservation, cache, snapshots, workload, history);
        metrics = new Metrics(cache, snapshots, workload, limitsMet, MemoryGovernor.shared(), this::isWarming);
    }

    /** After a restart, all is left to the background, since the first statement may be waiting. */
    public void start(boolean reopened) {
        resuming = reopened;
        if (reopened) {
            resumption.wake(Duration.ZERO);
        } else {
            registration.register(database.getName(), metrics);
        }
        history.setListener(this::jobEnded);
    }

    public void reservationChanged(Reservation reservation) {
        warmStarts.follow(reservation);
    }

    /** Notes that a query wants a table, and these of its columns. */
    public void used(Table table, Map<String, ColumnDemand> columns) {
        TableName name = TableName.of(table);
        // A table that is dropped under a running query loses its name.
        if (!counting.isClosed() && table.isValid() && table instanceof MVTable stored && !TableName.isLocal(table)) {
            workload.tableUses().record(name, columns);
            warmStarts.watch(name, stored);
            counting.wake(PERIOD);
        }
    }

    public boolean isWarming() {
        return resuming || cache.isWarming();
    }

    /** Stores the workload. Background work is not waited for: it requests no more loads. */
    @Override
    public void close() {
        List.of(resumption, counting, saving, watching).forEach(Chore::close);
        warmStarts.follow(Reservation.NONE);
        history.setListener(JobHistory.Listener.NONE);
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

    private void jobEnded(boolean backlogIsLong) {
        if (backlogIsLong) {
            counting.runWithin(Duration.ZERO);
        } else {
            counting.wake(PERIOD);
        }
        watching.wake(PERIOD);
        cache.followSoon();
    }

    private void resume() {
        try {
            warmStarts.afterRestart();
        } finally {
            resuming = false;
            registration.register(database.getName(), metrics);
        }
    }

    private void count() {
        if (workload.keepUp()) {
            saving.wake(Workload.SAVE_PERIOD);
        }
    }

    private void watch() {
        if (warmStarts.afterRebuilds()) {
            watching.wake(PERIOD);
        }
    }
}
