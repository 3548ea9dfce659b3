package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.host.DeclinedException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that one statement's intermediate results take, out of a budget that all statements in the JVM share. The
 * budget shrinks when the heap is well filled, as by an in-memory database, which running out of memory would close.
 */
public final class QueryMemory implements AutoCloseable {
    private static final int PERCENT_OF_HEAP = 40;
    private static final int PERCENT_OF_FREE_HEAP = 60;

    /** The free heap is looked at each time that the reserved bytes pass a multiple of two to this power. */
    private static final int CHECK_SHIFT = 23;

    private static final long HEAP = Runtime.getRuntime().maxMemory();
    private static final AtomicLong RESERVED_BY_ALL = new AtomicLong();

    /** Loaded by the first large statement, since starting the management beans takes a while. */
    private static final class Pools {
        static final List<MemoryPoolMXBean> OF_HEAP = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .toList();

        static long liveAfterLastCollection() {
            long live = 0;
            for (MemoryPoolMXBean pool : OF_HEAP) {
                MemoryUsage usage = pool.getCollectionUsage();
                live += usage == null ? 0 : usage.getUsed();
            }
            return live;
        }
    }

    private final AtomicLong reserved = new AtomicLong();

    /** Call before allocating. Throws {@link DeclinedException} if the budget is used up. Thread-safe. */
    public void reserve(long bytes) {
        reserved.addAndGet(bytes);
        long total = RESERVED_BY_ALL.addAndGet(bytes);
        boolean looksAtHeap = total >> CHECK_SHIFT != (total - bytes) >> CHECK_SHIFT;
        long budget = budget(HEAP, looksAtHeap ? Pools.liveAfterLastCollection() : 0);
        if (total > budget) {
            throw DeclinedException.tooLarge("The intermediate results of running queries would take more than their "
                    + (budget >> 20) + " MB of the Java heap");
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

    static long budget(long heap, long live) {
        return Math.min(heap / 100 * PERCENT_OF_HEAP, (heap - live) / 100 * PERCENT_OF_FREE_HEAP);
    }
}
