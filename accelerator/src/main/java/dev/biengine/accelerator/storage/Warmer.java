package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.source.RowSpan;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads columns before a query asks for them, one table at a time by turns with other databases. It works on a thread by
 * which caches know to evict nothing for it.
 */
final class Warmer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Warmer.class);
    /** On a table that queries keep loading from, warming gives up in the end. */
    private static final int MAX_ATTEMPTS = 100;

    private static final Duration PAUSE = Duration.ofMillis(20);

    private record Request(CachedTable table, Map<Integer, RowSpan> columns) {}

    private final Settings settings;
    private final MemoryGovernor governor;
    /** The first may be running. */
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

    private final Chore attempts = new Chore(Lane.WARMING, this::attemptFirst);
    private int attemptsOnFirst;

    Warmer(Settings settings, MemoryGovernor governor) {
        this.settings = new Settings(settings.segmentRows(), settings.batchRows(), 1);
        this.governor = governor;
    }

    /** A request that equals the running one runs again, since the table may have changed. */
    void request(CachedTable table, Map<Integer, RowSpan> columns) {
        Request request = new Request(table, columns);
        if (!attempts.isClosed() && requests.stream().skip(1).noneMatch(request::equals)) {
            requests.add(request);
            attempts.wake(Duration.ZERO);
        }
    }

    boolean isIdle() {
        return requests.isEmpty() || attempts.isClosed();
    }

    /** Returns when the host's file is no longer being read. */
    @Override
    public void close() {
        attempts.close();
        synchronized (this) {
            requests.clear();
        }
    }

    private synchronized void attemptFirst() {
        Request request = requests.peek();
        boolean over = true;
        try {
            over = request == null
                    || (!(attemptsOnFirst > 0 && request.table().isBusy())
                            && (tryToWarm(request) || ++attemptsOnFirst == MAX_ATTEMPTS));
        } finally {
            if (over && request != null) {
                requests.remove();
                attemptsOnFirst = 0;
            }
            if (!requests.isEmpty()) {
                attempts.runWithin(over ? Duration.ZERO : PAUSE);
            }
        }
    }

    /** False if it gave way to a statement. The next attempt goes on from what this one has loaded. */
    private boolean tryToWarm(Request request) {
        CachedTable table = request.table();
        // Reading also fills the host's own cache of pages, which it does not give back.
        if (attempts.isClosed() || table.isClosed() || !governor.hasRoomToSpare()) {
            return true;
        }
        StatementContext context = new StatementContext(settings, governor, () -> {
            if (attempts.isClosed() || table.isClosed() || table.isWaitedFor()) {
                throw new CancellationException();
            }
        });
        try {
            table.warm(request.columns(), context);
        } catch (CancellationException e) {
            return false;
        } catch (RuntimeException e) {
            // A query meets the same fault if it lasts, and can report it.
            LOG.debug("Stopped warming a table", e);
        }
        return true;
    }
}
