package dev.biengine.accelerator.background;

import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Background work that runs once each time that it is asked to, and costs nothing in between. Whatever a run throws,
 * the next request is served. Thread-safe.
 */
public final class Chore implements AutoCloseable {
    private final Lane lane;
    private final Runnable work;
    private volatile @Nullable ScheduledFuture<?> next;
    private volatile boolean closed;

    public Chore(Lane lane, Runnable work) {
        this.lane = lane;
        this.work = work;
    }

    /** As {@link #runWithin}, but content with any run that is scheduled. Cheap enough for each statement. */
    public void wake(Duration delay) {
        if (next == null && !closed) {
            runWithin(delay);
        }
    }

    /** Has a run start after the delay, unless one is to start sooner. A run may ask for the next. */
    public synchronized void runWithin(Duration delay) {
        ScheduledFuture<?> later = next;
        long nanos = TimeUnit.NANOSECONDS.convert(delay);
        if (closed || (later != null && later.getDelay(TimeUnit.NANOSECONDS) <= nanos)) {
            return;
        }
        try {
            next = lane.schedule(this::run, nanos);
        } catch (OutOfMemoryError noThread) {
            // The statement that asks must not fail for it.
            return;
        }
        if (later != null) {
            later.cancel(false);
        }
    }

    public boolean isClosed() {
        return closed;
    }

    /** No run starts after this. One that has started is not waited for. */
    @Override
    public synchronized void close() {
        closed = true;
        ScheduledFuture<?> scheduled = next;
        if (scheduled != null) {
            scheduled.cancel(false);
        }
    }

    private void run() {
        synchronized (this) {
            next = null;
        }
        try {
            if (!closed) {
                work.run();
            }
        } catch (RuntimeException | Error e) {
            // It can meet a table that is being dropped, or a store that is closing.
            LoggerFactory.getLogger(Chore.class).debug("Background work was cut short", e);
        }
    }
}
