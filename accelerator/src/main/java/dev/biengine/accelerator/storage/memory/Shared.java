package dev.biengine.accelerator.storage.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Memory with several holders. Its maker is the first; each closes it once, and the last one frees it. */
public abstract class Shared implements AutoCloseable {
    private final AtomicInteger holders = new AtomicInteger(1);

    /** Adds a holder, unless the memory is gone already. */
    public final boolean tryRetain() {
        for (int count = holders.get(); count > 0; count = holders.get()) {
            if (holders.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Adds a holder. The caller must be one. */
    public final void retain() {
        if (!tryRetain()) {
            throw new IllegalStateException("Already freed");
        }
    }

    public final boolean hasOneHolder() {
        return holders.get() == 1;
    }

    @Override
    public final void close() {
        int left = holders.decrementAndGet();
        if (left == 0) {
            free();
        } else if (left < 0) {
            throw new IllegalStateException("Already freed");
        }
    }

    /** Takes no lock, since eviction calls it from within other threads' allocations. */
    protected abstract void free();
}
