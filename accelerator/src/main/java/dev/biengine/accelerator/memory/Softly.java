package dev.biengine.accelerator.memory;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds something of the cache that lies on the heap, in such a way that the JVM drops it rather than run out of memory.
 * No eviction of ours could be quick enough for that. Thread-safe.
 */
public final class Softly<T> implements AutoCloseable {
    private final SoftReference<T> reference;
    private final MemoryGovernor governor;
    private final Runnable whenDropped;

    /** {@code whenDropped} runs within about a second, on another thread, and must close this. */
    public Softly(T value, MemoryGovernor governor, Runnable whenDropped) {
        this.reference = new SoftReference<>(value);
        this.governor = governor;
        this.whenDropped = whenDropped;
        governor.startWatching(this);
    }

    /** Null once it is dropped or closed. */
    public @Nullable T get() {
        return reference.get();
    }

    @Override
    public void close() {
        governor.stopWatching(this);
        reference.clear();
    }

    /** Also counts as a use, or the JVM would drop the value for being idle while there is room. */
    void check() {
        if (get() == null) {
            whenDropped.run();
        }
    }
}
