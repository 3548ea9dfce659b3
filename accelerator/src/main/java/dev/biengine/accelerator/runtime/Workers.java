package dev.biengine.accelerator.runtime;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads that help a database's statements. They start on demand, end when idle and are never interrupted while
 * they work, since an interrupt closes the host's file.
 */
public final class Workers implements Executor, AutoCloseable {
    private static final long IDLE_SECONDS = 30;

    private final ThreadPoolExecutor pool;

    public Workers(Settings settings) {
        int helpers = Math.max(1, settings.threads() - 1);
        pool = new ThreadPoolExecutor(
                helpers,
                helpers,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> {
                    Thread thread = new Thread(task, "bi-engine-worker");
                    thread.setDaemon(true);
                    return thread;
                },
                // After close, a statement does all of its work itself.
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
