package dev.biengine.accelerator.memory;

import java.util.concurrent.atomic.AtomicLong;

/** What one owner has been granted out of one pool. Thread-safe. */
public final class Holding {
    private final MemoryGovernor governor;
    private final Pool pool;
    private final Reclaimer reclaimer;
    private final AtomicLong bytes = new AtomicLong();

    /** The governor refers to the reclaimer only while this holds something. */
    public Holding(MemoryGovernor governor, Pool pool, Reclaimer reclaimer) {
        this.governor = governor;
        this.pool = pool;
        this.reclaimer = reclaimer;
    }

    public long bytes() {
        return bytes.get();
    }

    /**
     * Call before allocating, and without a lock that any reclaimer takes. If the pool is full, owners with more than
     * twice as much make room; nearer sizes would only push each other out by turns.
     */
    public boolean tryGrow(long more) {
        if (more == 0 || governor.tryGrant(this, more)) {
            return true;
        }
        if (pool != Pool.WORK && couldFit(more)) {
            governor.reclaim(pool, 2 * (bytes() + more), () -> hasRoom(more));
            return governor.tryGrant(this, more);
        }
        return false;
    }

    public boolean hasRoom(long more) {
        return more == 0 || governor.room(pool) >= more;
    }

    /** Whether so much would be granted if nothing were held. */
    public boolean couldFit(long total) {
        return total <= governor.limit(pool);
    }

    /** Whether no other owner has been holding memory of this pool for longer. */
    public boolean isEldest() {
        return governor.isEldest(this);
    }

    /** Never below zero. */
    public void shrink(long fewer) {
        if (fewer > 0) {
            governor.release(this, fewer);
        }
    }

    Pool pool() {
        return pool;
    }

    Reclaimer reclaimer() {
        return reclaimer;
    }

    void add(long change) {
        bytes.addAndGet(change);
    }
}
