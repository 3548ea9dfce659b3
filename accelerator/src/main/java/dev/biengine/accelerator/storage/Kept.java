package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.storage.segment.Usage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Something that was computed from tables, and stays in the cache until it is closed or evicted. Thread-safe. */
public final class Kept<T> implements AutoCloseable {
    private final ColumnCache cache;
    private final AtomicReference<@Nullable T> value;
    private final Runnable release;
    private final Usage usage = new Usage();

    Kept(ColumnCache cache, T value, Runnable release) {
        this.cache = cache;
        this.value = new AtomicReference<>(value);
        this.release = release;
        usage.record(cache.tick());
    }

    /** Counts as a use. Null once the value is gone. */
    public @Nullable T get() {
        usage.record(cache.tick());
        return value.get();
    }

    Usage usage() {
        return usage;
    }

    @Override
    public void close() {
        if (value.getAndSet(null) != null) {
            cache.forget(this);
            release.run();
        }
    }
}
