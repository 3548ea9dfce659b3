package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.host.DeclinedException;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that one statement's intermediate results take, out of a budget that all statements in the JVM share. */
public final class QueryMemory implements AutoCloseable {
    private static final int HEAP_PERCENT = 40;
    private static final long BUDGET = Runtime.getRuntime().maxMemory() / 100 * HEAP_PERCENT;
    private static final AtomicLong RESERVED_BY_ALL = new AtomicLong();

    private final AtomicLong reserved = new AtomicLong();

    /** Call before allocating. Throws {@link DeclinedException} if the budget is used up. Thread-safe. */
    public void reserve(long bytes) {
        reserved.addAndGet(bytes);
        if (RESERVED_BY_ALL.addAndGet(bytes) > BUDGET) {
            throw DeclinedException.tooLarge("The intermediate results of running queries would take more than "
                    + HEAP_PERCENT + "% of the Java heap (" + (BUDGET >> 20) + " MB)");
        }
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
        RESERVED_BY_ALL.addAndGet(-bytes);
    }

    @Override
    public void close() {
        release(reserved.get());
    }
}
