package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.plugin.materialized.ViewCatalog.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refreshes each view with {@code enable_refresh} once its interval has passed. */
final class RefreshTimer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RefreshTimer.class);

    /** Also lets a database finish opening, and CREATE finish its own refresh. */
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(500);

    private final Supplier<List<Entry>> views;
    private final BiConsumer<Entry, Cancellation> refresh;
    private final Chore rounds = new Chore(Lane.VIEWS, this::runRound);
    private final ReentrantLock running = new ReentrantLock();

    RefreshTimer(Supplier<List<Entry>> views, BiConsumer<Entry, Cancellation> refresh) {
        this.views = views;
        this.refresh = refresh;
    }

    /** Sets the next round for when the first of these views is due, unless one comes sooner. */
    void plan(List<Entry> entries) {
        entries.stream()
                .filter(entry -> entry.view.options().enableRefresh())
                .map(RefreshTimer::timeLeft)
                .min(Comparator.naturalOrder())
                .ifPresent(first -> rounds.runWithin(first.compareTo(SHORTEST_WAIT) > 0 ? first : SHORTEST_WAIT));
    }

    /** Waits only briefly, since a refresh may be waiting for a lock that the caller holds. */
    @Override
    public void close() {
        rounds.close();
        try {
            if (running.tryLock() || running.tryLock(2, TimeUnit.SECONDS)) {
                running.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runRound() {
        running.lock();
        try {
            checkOpen();
            refreshDueViews();
        } finally {
            running.unlock();
            plan(rounds.isClosed() ? List.of() : views.get());
        }
    }

    private void refreshDueViews() {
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
    }

    private static Duration timeLeft(Entry entry) {
        return entry.view
                .options()
                .refreshInterval()
                .minus(Duration.between(entry.stored.lastChecked(), Instant.now()));
    }

    private void checkOpen() {
        if (rounds.isClosed()) {
            throw DbException.get(ErrorCode.STATEMENT_WAS_CANCELED);
        }
    }
}
