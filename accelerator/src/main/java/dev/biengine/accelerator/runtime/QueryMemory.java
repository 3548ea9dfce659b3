package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.host.DeclinedException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * The heap that one statement's intermediate results take, out of a budget that all statements in the JVM share. The
 * budget shrinks when the heap is well filled, as by an in-memory database, which running out of memory would close.
 */
public final class QueryMemory implements AutoCloseable {
    private static final int PERCENT_OF_HEAP = 40;
    private static final int PERCENT_OF_FREE_HEAP = 60;

    /** The free heap is looked at each time that the reserved bytes pass a multiple of two to this power. */
    private static final int CHECK_SHIFT = 23;

    private static final AtomicLong RESERVED_BY_ALL = new AtomicLong();

    private final AtomicLong reserved = new AtomicLong();
    private final Queue<Long> outsideHeap = new ConcurrentLinkedQueue<>();

    /** Call before allocating. Throws {@link DeclinedException} if the budget is used up. Thread-safe. */
    public void reserve(long bytes) {
        reserved.addAndGet(bytes);
        long total = RESERVED_BY_ALL.addAndGet(bytes);
        boolean looksAtHeap = total >> CHECK_SHIFT != (total - bytes) >> CHECK_SHIFT;
        long budget = budget(FreeHeap.SIZE, FreeHeap.SIZE);
        if (looksAtHeap && total <= budget) {
            // What was reserved earlier has been allocated, and is no longer free.
            long own = total - bytes;
            budget = budget(FreeHeap.SIZE, FreeHeap.bytes() + own);
            budget = total <= budget ? budget : budget(FreeHeap.SIZE, FreeHeap.bytesAfterCollection() + own);
        }
        if (total > budget) {
            throw DeclinedException.tooLarge("The intermediate results of running queries would take more than their "
                    + (budget >> 20) + " MB of the Java heap");
        }
    }

    /** The address of some zeros outside the heap, which stay until this is closed. Thread-safe. */
    public long allocateZeros(long bytes) {
        reserve(bytes);
        long address = MemoryUtil.allocateMemory(bytes);
        outsideHeap.add(address);
        MemoryUtil.setMemory(address, bytes, (byte) 0);
        return address;
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
        RESERVED_BY_ALL.addAndGet(-bytes);
    }

    @Override
    public void close() {
        release(reserved.get());
        for (Long address = outsideHeap.poll(); address != null; address = outsideHeap.poll()) {
            MemoryUtil.freeMemory(address);
        }
    }

    static long budget(long heap, long free) {
        return Math.min(heap / 100 * PERCENT_OF_HEAP, free / 100 * PERCENT_OF_FREE_HEAP);
    }
}
