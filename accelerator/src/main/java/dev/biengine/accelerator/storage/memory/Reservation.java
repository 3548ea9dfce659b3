package dev.biengine.accelerator.storage.memory;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cache's memory: Arrow buffers and heap structures, counted by one allocator under one limit. Thread-safe. */
public final class Reservation {
    /** Frees cached data. Called under the reservation's lock, so it must not allocate or wait for a load. */
    @FunctionalInterface
    public interface Reclaimer {
        Reclaimer NONE = enough -> {};

        void evictUntil(BooleanSupplier enough);
    }

    private static final Logger LOG = LoggerFactory.getLogger(Reservation.class);
    private static final long HEAP_LIMIT = Runtime.getRuntime().maxMemory() / 4;
    private static final long MACHINE_LIMIT = machineLimit();

    // Arrow's default would round each buffer up to a power of two.
    private final BufferAllocator allocator = new RootAllocator(AllocationListener.NOOP, 0, size -> size);
    private final AtomicLong heapBytes = new AtomicLong();
    private final Reclaimer reclaimer;
    private volatile boolean capped;
    private volatile boolean shortOfHeap;

    public Reservation(Reclaimer reclaimer) {
        this.reclaimer = reclaimer;
    }

    /** Memory for passing use, which is bounded by those who use it. */
    public static Reservation unlimited() {
        Reservation unlimited = new Reservation(Reclaimer.NONE);
        unlimited.allocator.setLimit(Long.MAX_VALUE);
        return unlimited;
    }

    /** Sets the limit, as far as the machine can hold it, and evicts down to it. */
    public synchronized void resize(long bytes) {
        capped = bytes > MACHINE_LIMIT;
        if (capped) {
            LOG.warn(
                    "The reservation of {} bytes is capped at the {} that this machine can hold", bytes, MACHINE_LIMIT);
        }
        allocator.setLimit(Math.min(bytes, MACHINE_LIMIT));
        trim();
    }

    /** Evicts what a running statement kept above a lowered limit. */
    public void trim() {
        if (usedBytes() > limit()) {
            synchronized (this) {
                reclaimer.evictUntil(() -> hasRoom(0, 0));
            }
        }
    }

    public long limit() {
        return allocator.getLimit();
    }

    /** Names the limit that an allocation last failed on. */
    public String describeLimit() {
        if (shortOfHeap) {
            return "the quarter of the Java heap that the cache may use";
        }
        return "the reservation of " + limit() + " bytes"
                + (capped ? ", which is as much as this machine can hold" : "");
    }

    public long usedBytes() {
        return allocator.getAllocatedMemory();
    }

    /** Returns uninitialized memory, or throws {@link ReservationFullException}. */
    public synchronized Block allocate(long bytes) {
        makeRoom(bytes, 0);
        return new Block(allocator.buffer(bytes));
    }

    /** As {@link #allocate}, but null if there is no room. */
    public @Nullable Block tryAllocate(long bytes) {
        return tryAllocate(bytes, reclaimer);
    }

    /** Null if there is no room even after what {@code evicting} evicts. */
    public synchronized @Nullable Block tryAllocate(long bytes, Reclaimer evicting) {
        return tryMakeRoom(bytes, 0, evicting) ? new Block(allocator.buffer(bytes)) : null;
    }

    /** Whether there is room for so many bytes, {@code onHeap} of them on the heap, after what it takes evicting. */
    public synchronized boolean tryMakeRoom(long bytes, long onHeap, Reclaimer evicting) {
        if (!hasRoom(bytes, onHeap) && bytes <= limit()) {
            evicting.evictUntil(() -> hasRoom(bytes, onHeap));
        }
        if (hasRoom(bytes, onHeap)) {
            return true;
        }
        shortOfHeap = heapBytes.get() + onHeap > HEAP_LIMIT;
        return false;
    }

    /** Throws {@link ReservationFullException} unless the cache's share of the heap has room for something passing. */
    public void requireHeap(long bytes) {
        if (heapBytes.get() + bytes > HEAP_LIMIT) {
            makeRoom(0, bytes);
        }
    }

    synchronized void chargeHeap(long bytes) {
        makeRoom(bytes, bytes);
        allocator.forceAllocate(bytes);
        heapBytes.addAndGet(bytes);
    }

    void releaseHeap(long bytes) {
        heapBytes.addAndGet(-bytes);
        allocator.releaseBytes(bytes);
    }

    private void makeRoom(long bytes, long onHeap) {
        if (!tryMakeRoom(bytes, onHeap, reclaimer)) {
            throw new ReservationFullException();
        }
    }

    private boolean hasRoom(long bytes, long onHeap) {
        return usedBytes() + bytes <= limit() && heapBytes.get() + onHeap <= HEAP_LIMIT;
    }

    /** Most of what the machine or container has left beside a full heap. */
    private static long machineLimit() {
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return Math.max(total / 16, (total - Runtime.getRuntime().maxMemory()) / 4 * 3);
    }
}
