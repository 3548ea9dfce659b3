package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.source.RowSpan;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads columns before a query asks for them. It works on one thread of its own, by which the cache knows to evict
 * nothing for it. That thread ends when there is no more to do, and is never interrupted.
 */
final class Warmer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Warmer.class);
    /** On a table that queries keep loading from, warming gives up in the end. */
    private static final int MAX_ATTEMPTS = 100;

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private record Request(CachedTable table, Map<Integer, RowSpan> columns) {}

    private static final class WarmingThread extends Thread {
        WarmingThread(Runnable task) {
            super(task, "bi-engine-warmer");
            setDaemon(true);
        }
    }

    private final Settings settings;
    private final Set<Request> waiting = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            WarmingThread::new,
            new ThreadPoolExecutor.DiscardPolicy());
    /** Requests that wait or run. */
    private final AtomicInteger unfinished = new AtomicInteger();

    private volatile boolean closed;

    Warmer(Settings settings) {
        this.settings = new Settings(settings.segmentRows(), settings.batchRows(), 1);
    }

    static boolean isCurrentThread() {
        return Thread.currentThread() instanceof WarmingThread;
    }

    /** A request that equals the running one runs again, since the table may have changed. */
    void request(CachedTable table, Map<Integer, RowSpan> columns) {
        Request request = new Request(table, columns);
        if (waiting.add(request)) {
            unfinished.incrementAndGet();
            thread.execute(() -> {
                try {
                    waiting.remove(request);
                    warm(request);
                } finally {
                    unfinished.decrementAndGet();
                }
            });
        }
    }

    boolean isIdle() {
        return unfinished.get() == 0;
    }

    /** Returns when the host's file is no longer being read. */
    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            thread.shutdown();
        }
    }

    private void warm(Request request) {
        CachedTable table = request.table();
        for (int attempt = 1; !tryToWarm(request) && attempt < MAX_ATTEMPTS; attempt++) {
            do {
                LockSupport.parkNanos(PAUSE_NANOS);
            } while (table.isBusy() && !closed);
        }
    }

    /** False if it gave way to a statement. The next attempt goes on from what this one has loaded. */
    private synchronized boolean tryToWarm(Request request) {
        CachedTable table = request.table();
        if (closed || table.isClosed()) {
            return true;
        }
        StatementContext context = new StatementContext(settings, Runnable::run, () -> {
            if (closed || table.isClosed() || table.isWaitedFor()) {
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
