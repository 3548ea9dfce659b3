package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.memory.Softly;
import dev.biengine.accelerator.storage.segment.Usage;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Something that was computed from tables, and stays in the cache until it is closed or evicted. Thread-safe. */
public final class Kept<T> implements AutoCloseable {
    private final ColumnCache cache;
    private final Runnable release;
    private final Usage usage = new Usage();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Softly<T> value;

    Kept(ColumnCache cache, T value, Runnable release) {
        this.cache = cache;
        this.release = release;
        this.value = cache.reservation().softly(value, this::close);
        usage.record(cache.tick());
    }

    /** Counts as a use. Null once the value is gone. */
    public @Nullable T get() {
        usage.record(cache.tick());
        return value.get();
    }

    public boolean isGone() {
        return closed.get();
    }

    Usage usage() {
        return usage;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            value.close();
            cache.forget(this);
            release.run();
        }
    }
}
