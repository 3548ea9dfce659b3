package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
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

    private static final class WarmingThread extends Thread {
        WarmingThread(Runnable task) {
            super(task, "bi-engine-warmer");
            setDaemon(true);
        }
    }

    private final Settings settings;
    private final Set<CachedTable> waiting = ConcurrentHashMap.newKeySet();
    private final ThreadPoolExecutor thread = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            WarmingThread::new,
            new ThreadPoolExecutor.DiscardPolicy());
    private volatile boolean closed;

    Warmer(Settings settings) {
        this.settings = new Settings(settings.segmentRows(), settings.batchRows(), 1);
    }

    static boolean isCurrentThread() {
        return Thread.currentThread() instanceof WarmingThread;
    }

    void request(CachedTable table, int[] columns) {
        if (waiting.add(table)) {
            thread.execute(() -> {
                try {
                    warm(table, columns);
                } finally {
                    waiting.remove(table);
                }
            });
        }
    }

    boolean isIdle() {
        return waiting.isEmpty();
    }

    /** Returns when the host's file is no longer being read. */
    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            thread.shutdown();
        }
    }

    private synchronized void warm(CachedTable table, int[] columns) {
        StatementContext context = new StatementContext(settings, Runnable::run, () -> {
            if (closed || table.isClosed() || table.isWaitedFor()) {
                throw new CancellationException();
            }
        });
        for (int attempt = 0; attempt < MAX_ATTEMPTS && !closed && !table.isClosed(); attempt++) {
            try {
                table.warm(columns, context);
                return;
            } catch (CancellationException e) {
                LOG.trace("Warming gives way to a statement, and goes on from what it has loaded", e);
            } catch (RuntimeException e) {
                // A query meets the same fault if it lasts, and can report it.
                LOG.debug("Stopped warming a table", e);
                return;
            }
        }
    }
}
