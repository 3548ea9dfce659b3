package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.Collection;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The background task that keeps recently read tables close to their latest state, so that a query after many writes has
 * little left to refresh. Its thread ends while nothing is cached, and is never interrupted.
 */
final class Follower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final long PERIOD_MILLIS = 100;
    /** With no table to follow, a round only looks for dropped ones. */
    private static final long IDLE_PERIOD_MILLIS = 1000;

    private final Settings settings;
    private final Executor workers;
    private final Collection<CachedTable> tables;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1,
            task -> {
                Thread thread = new Thread(task, "bi-engine-follower");
                thread.setDaemon(true);
                return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private volatile boolean closed;

    /** Follows the tables of a live, concurrent collection. */
    Follower(Settings settings, Executor workers, Collection<CachedTable> tables) {
        // The other processors are the writers'.
        this.settings = new Settings(settings.segmentRows(), settings.batchRows(), Math.max(1, settings.threads() / 2));
        this.workers = workers;
        this.tables = tables;
        timer.setKeepAliveTime(1, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    void wake() {
        schedule(PERIOD_MILLIS);
    }

    /** Visits each table once. */
    synchronized void runRound() {
        StatementContext context = new StatementContext(settings, workers, this::checkOpen);
        for (CachedTable table : tables) {
            try {
                checkOpen();
                table.follow(context);
            } catch (RuntimeException e) {
                // The next query meets the same fault if it lasts, and can report it.
                LOG.debug("Stopped following a table", e);
                table.stopFollowing();
            }
        }
    }

    /** Returns when the host's file is no longer being read. */
    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            timer.shutdown();
        }
    }

    private void tick() {
        try {
            runRound();
        } finally {
            scheduled.set(false);
        }
        if (!tables.stream().allMatch(CachedTable::isEmpty)) {
            schedule(tables.stream().anyMatch(CachedTable::needsFollowing) ? PERIOD_MILLIS : IDLE_PERIOD_MILLIS);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failures.
    private void schedule(long delayMillis) {
        if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
            timer.schedule(this::tick, delayMillis, TimeUnit.MILLISECONDS);
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }
}
