package dev.biengine.accelerator.storage.memory;

import dev.biengine.accelerator.memory.Holding;
import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Pool;
import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.memory.Softly;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One cache's memory: Arrow buffers and heap structures, counted by one allocator under one limit, and granted by the
 * governor that all caches share. Thread-safe.
 */
public final class Reservation implements Blocks {
    private static final Logger LOG = LoggerFactory.getLogger(Reservation.class);

    /** A block's own objects, and those of its chunk and its cell. They count against the heap, not the reservation. */
    private static final int HEAP_BYTES_PER_BLOCK = 640;

    private final BufferAllocator allocator = Block.newAllocator(0);
    private final Set<Spare> spares = ConcurrentHashMap.newKeySet();
    private final MemoryGovernor governor;
    private final Reclaimer reclaimer;
    private final Holding offHeap;
    private final Holding onHeap;
    private volatile boolean capped;
    private volatile Limit limitMet = Limit.RESERVATION;

    public Reservation(MemoryGovernor governor, Reclaimer reclaimer) {
        this.governor = governor;
        this.reclaimer = reclaimer;
        offHeap = new Holding(governor, Pool.CACHE_OFF_HEAP, reclaimerFor(Limit.MACHINE));
        onHeap = new Holding(governor, Pool.CACHE_ON_HEAP, reclaimerFor(Limit.HEAP));
    }

    /** Sets the limit, as far as the machine can hold it, and evicts down to it. */
    public synchronized void resize(long bytes) {
        long machineLimit = governor.limit(Pool.CACHE_OFF_HEAP);
        capped = bytes > machineLimit;
        if (capped) {
            LOG.warn("The reservation of {} bytes is capped at the {} that this machine can hold", bytes, machineLimit);
        }
        allocator.setLimit(Math.min(bytes, machineLimit));
        limitMet = ownLimit();
        trim();
    }

    /** Evicts what a running statement kept above a lowered limit. */
    public void trim() {
        if (usedBytes() > limit()) {
            synchronized (this) {
                tryToMakeOwnRoom(0, reclaimer);
            }
        }
    }

    public long limit() {
        return allocator.getLimit();
    }

    /** Those that may hold something. They add and remove themselves. */
    public Set<Spare> spares() {
        return spares;
    }

    /** The limit that last caused an eviction or a refusal. */
    public Limit limitMet() {
        return limitMet;
    }

    /** For messages. */
    public String describe(Limit met) {
        return met.description() + (met == Limit.RESERVATION ? " of " + limit() + " bytes" : "");
    }

    public long usedBytes() {
        return allocator.getAllocatedMemory();
    }

    @Override
    public Block allocate(long bytes) {
        Block block = tryAllocate(bytes);
        if (block == null) {
            throw new ReservationFullException();
        }
        return block;
    }

    /** As {@link #allocate}, but null if there is no room. */
    public @Nullable Block tryAllocate(long bytes) {
        return tryAllocate(bytes, reclaimer);
    }

    /** Null if there is no room even after what {@code evicting} evicts. */
    public synchronized @Nullable Block tryAllocate(long bytes, Reclaimer evicting) {
        if (!tryToTake(bytes, offHeap, Limit.MACHINE, evicting)) {
            return null;
        }
        if (!tryToGrow(HEAP_BYTES_PER_BLOCK, onHeap, Limit.HEAP, evicting)) {
            offHeap.shrink(bytes);
            return null;
        }
        try {
            return new Block(allocator.buffer(bytes), this::releaseBlock);
        } catch (RuntimeException | Error e) {
            releaseBlock(bytes);
            throw e;
        }
    }

    /** Whether there is room for blocks of so many bytes, after what it takes evicting. */
    public synchronized boolean tryMakeRoom(long bytes, Reclaimer evicting) {
        boolean taken = tryToTake(bytes, offHeap, Limit.MACHINE, evicting);
        offHeap.shrink(taken ? bytes : 0);
        return taken && onHeap.hasRoom(HEAP_BYTES_PER_BLOCK);
    }

    /** How to hold what a {@link HeapCharge} counts. */
    public <T> Softly<T> softly(T value, Runnable whenDropped) {
        return new Softly<>(value, governor, whenDropped);
    }

    synchronized void chargeHeap(long bytes) {
        if (!tryToTake(bytes, onHeap, Limit.HEAP, reclaimer)) {
            throw new ReservationFullException();
        }
        allocator.forceAllocate(bytes);
    }

    void releaseHeap(long bytes) {
        onHeap.shrink(bytes);
        allocator.releaseBytes(bytes);
    }

    private void releaseBlock(long bytes) {
        offHeap.shrink(bytes);
        onHeap.shrink(HEAP_BYTES_PER_BLOCK);
    }

    private boolean tryToTake(long bytes, Holding holding, Limit shared, Reclaimer evicting) {
        return tryToMakeOwnRoom(bytes, evicting) && tryToGrow(bytes, holding, shared, evicting);
    }

    private boolean tryToGrow(long bytes, Holding holding, Limit shared, Reclaimer evicting) {
        if (holding.tryGrow(bytes)) {
            return true;
        }
        limitMet = shared;
        if (holding.couldFit(bytes)) {
            evicting.evictUntil(() -> holding.bytes() == 0 || holding.hasRoom(bytes));
        }
        return holding.tryGrow(bytes);
    }

    private boolean tryToMakeOwnRoom(long bytes, Reclaimer evicting) {
        if (!hasOwnRoom(bytes)) {
            limitMet = ownLimit();
            if (bytes <= limit()) {
                evicting.evictUntil(() -> hasOwnRoom(bytes));
            }
        }
        return hasOwnRoom(bytes);
    }

    private boolean hasOwnRoom(long bytes) {
        return usedBytes() + bytes <= limit();
    }

    private Limit ownLimit() {
        return capped ? Limit.MACHINE : Limit.RESERVATION;
    }

    private Reclaimer reclaimerFor(Limit shared) {
        return enough -> {
            limitMet = shared;
            reclaimer.evictUntil(enough);
        };
    }
}
