package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.plugin.materialized.ViewCatalog.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refreshes each view with {@code enable_refresh} once its interval has passed. Its thread exists only while there is such
 * a view, and is never interrupted, which would close H2's file.
 */
final class RefreshTimer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RefreshTimer.class);

    /** Also lets a database finish opening, and CREATE finish its own refresh. */
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(500);

    private final Supplier<List<Entry>> views;
    private final BiConsumer<Entry, Cancellation> refresh;
    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
            1,
            task -> {
                Thread thread = new Thread(task, "bi-engine-view-refresh");
                thread.setDaemon(true);
                return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
    private @Nullable ScheduledFuture<?> next;

    RefreshTimer(Supplier<List<Entry>> views, BiConsumer<Entry, Cancellation> refresh) {
        this.views = views;
        this.refresh = refresh;
        executor.setKeepAliveTime(1, TimeUnit.SECONDS);
        executor.allowCoreThreadTimeOut(true);
        executor.setRemoveOnCancelPolicy(true);
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Sets the next round for when the first of these views is due, unless one comes sooner. */
    synchronized void plan(List<Entry> entries) {
        Optional<Duration> first = entries.stream()
                .filter(entry -> entry.view.options().enableRefresh())
                .map(RefreshTimer::timeLeft)
                .min(Comparator.naturalOrder());
        if (first.isPresent()) {
            long millis = Math.max(SHORTEST_WAIT.toMillis(), first.get().toMillis());
            if (next == null || next.isDone() || millis < next.getDelay(TimeUnit.MILLISECONDS)) {
                ScheduledFuture<?> later = next;
                next = executor.schedule(this::runRound, millis, TimeUnit.MILLISECONDS);
                if (later != null) {
                    later.cancel(false);
                }
            }
        }
    }

    /** Waits only briefly, since a refresh may be waiting for a lock that the caller holds. */
    @Override
    public void close() {
        executor.shutdown();
        try {
            executor.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runRound() {
        for (Entry entry : views.get()) {
            try {
                checkOpen();
                if (entry.view.options().enableRefresh() && timeLeft(entry).toMillis() <= 0) {
                    refresh.accept(entry, this::checkOpen);
                }
            } catch (RuntimeException e) {
                LOG.debug("A background refresh was cut short", e);
            }
        }
        synchronized (this) {
            next = null;
        }
        plan(views.get());
    }

    private static Duration timeLeft(Entry entry) {
        return entry.view
                .options()
                .refreshInterval()
                .minus(Duration.between(entry.stored.lastChecked(), Instant.now()));
    }

    private void checkOpen() {
        if (executor.isShutdown()) {
            throw DbException.get(ErrorCode.STATEMENT_WAS_CANCELED);
        }
    }
}
