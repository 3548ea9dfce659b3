package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.memory.Holding;
import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Pool;
import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.memory.Shortage;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** One statement's dealings with the governor: what it holds, how long it waits, and the limits that it meets. Thread-safe. */
public final class StatementMemory {
    private static final long MAX_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    /** A statement with less than one part in so many of the limit stands in nobody's way. */
    private static final int SMALL_PARTS = 32;
    /** Too little to be worth asking whether it is still there to have. */
    private static final long NEGLIGIBLE_BYTES = 1 << 20;

    private static final Shortage WAITED = slowed("waited for other queries to leave it room");
    private static final Shortage NARROWED = slowed("ran on fewer threads or in more passes, to stay");

    private final MemoryGovernor governor;
    private final Holding holding;
    private final AtomicLong waitedNanos = new AtomicLong();
    private final CopyOnWriteArrayList<Shortage> shortages = new CopyOnWriteArrayList<>();

    StatementMemory(MemoryGovernor governor) {
        this.governor = governor;
        holding = new Holding(governor, Pool.WORK, Reclaimer.NONE);
    }

    /** How much more all statements together could have now. */
    public long room() {
        return governor.room(Pool.WORK);
    }

    public void note(Shortage shortage) {
        shortages.addIfAbsent(shortage);
    }

    public void noteNarrowing() {
        note(NARROWED);
    }

    /** In the order in which they were met. */
    public List<Shortage> shortages() {
        return List.copyOf(shortages);
    }

    boolean wasRefused() {
        return shortages.contains(refusal());
    }

    void forgetRefusal() {
        shortages.remove(refusal());
    }

    boolean tryGrow(long bytes) {
        return holding.tryGrow(bytes);
    }

    void shrink(long bytes) {
        holding.shrink(bytes);
    }

    /**
     * Waits a moment for other statements to give back so much, or throws {@link DeclinedException}. Of those that hold
     * much, only the eldest waits, so that they do not wait for each other.
     */
    void awaitRoom(long bytes, Cancellation cancellation) {
        long held = holding.bytes();
        if (waitedNanos.get() > MAX_WAIT_NANOS
                || !holding.couldFit(held + bytes)
                || !(holding.couldFit(held * SMALL_PARTS) || holding.isEldest())) {
            throw refuse();
        }
        note(WAITED);
        long start = System.nanoTime();
        LockSupport.parkNanos(this, POLL_NANOS);
        waitedNanos.addAndGet(System.nanoTime() - start);
        cancellation.check();
    }

    /** Throws {@link DeclinedException} if the application or the host has come to need what the statement holds. */
    void checkStillGranted() {
        if (holding.bytes() > NEGLIGIBLE_BYTES && governor.isOverdrawn()) {
            throw refuse();
        }
    }

    private DeclinedException refuse() {
        Shortage refusal = refusal();
        note(refusal);
        return DeclinedException.tooLarge(refusal.message());
    }

    private static Shortage refusal() {
        return new Shortage(
                Limit.HEAP,
                Shortage.Effect.REFUSED,
                "The query's buffers and intermediate results do not fit in " + Limit.HEAP.description());
    }

    private static Shortage slowed(String how) {
        return new Shortage(
                Limit.HEAP, Shortage.Effect.SLOWED, "The query " + how + " within " + Limit.HEAP.description());
    }
}
