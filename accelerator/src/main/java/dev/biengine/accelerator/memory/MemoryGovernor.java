package dev.biengine.accelerator.memory;

import com.sun.management.OperatingSystemMXBean;
import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Grants all the memory that grows with data, threads, sessions or databases, out of what the application and the host
 * leave free. Running out of heap would close their databases, so the limit is never found by trying. Thread-safe;
 * nothing is called under its lock.
 */
public final class MemoryGovernor {
    private static final long MIN_SPARE_BYTES = 8 << 20;
    /** The heap is read before each grant or release of this size, and else at most once in {@link #READING_NANOS}. */
    private static final long LARGE_BYTES = 1 << 20;

    private static final long READING_NANOS = 1_000_000;
    private static final Duration WATCH_PERIOD = Duration.ofSeconds(1);

    private static final class Shared {
        static final MemoryGovernor INSTANCE =
                new MemoryGovernor(Runtime.getRuntime().maxMemory(), machineBytes(), JvmHeap::read);

        /** The container's, if there is one. */
        private static long machineBytes() {
            return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                    .getTotalMemorySize();
        }
    }

    private final long heapSize;
    private final long offHeapLimit;
    private final Supplier<HeapReading> heap;
    private final OthersHeap others;
    private final Map<Pool, Long> held = new EnumMap<>(Pool.class);
    /** Those that hold something, in the order in which they began to. */
    private final Map<Pool, Set<Holding>> holders = new EnumMap<>(Pool.class);

    private final Set<Softly<?>> softlyHeld = ConcurrentHashMap.newKeySet();
    private final Chore watch = new Chore(Lane.UPKEEP, this::watch);
    private long readAtNanos = System.nanoTime() - READING_NANOS;

    public MemoryGovernor(long heapSize, long machineBytes, Supplier<HeapReading> heap) {
        this.heapSize = heapSize;
        this.heap = heap;
        offHeapLimit = Math.max(machineBytes / 16, (machineBytes - heapSize) / 4 * 3);
        others = new OthersHeap(heapSize);
    }

    /** That of this JVM. */
    public static MemoryGovernor shared() {
        return Shared.INSTANCE;
    }

    public synchronized long held(Pool pool) {
        return held.getOrDefault(pool, 0L);
    }

    /** What all holders may have together, as the heap is now. */
    public synchronized long limit(Pool pool) {
        if (pool != Pool.CACHE_OFF_HEAP) {
            readHeap(0);
        }
        return knownLimit(pool);
    }

    public synchronized long room(Pool pool) {
        return Math.max(0, limit(pool) - held(pool));
    }

    /** Whether the heap can spare memory for work that no statement needs yet. */
    public synchronized boolean hasRoomToSpare() {
        return limit(Pool.WORK) >= heapSize / 10;
    }

    /** Whether the others have grown so much since work was granted its memory that some of it has to stop. */
    public synchronized boolean isOverdrawn() {
        return held(Pool.WORK) > limit(Pool.WORK) / 4 * 5;
    }

    /** Adds to the holding only if it succeeds. */
    synchronized boolean tryGrant(Holding holding, long bytes) {
        Pool pool = holding.pool();
        if (pool != Pool.CACHE_OFF_HEAP) {
            readHeap(bytes);
        }
        if (held(pool) + bytes > knownLimit(pool)) {
            return false;
        }
        holdersOf(pool).add(holding);
        held.merge(pool, bytes, Long::sum);
        holding.add(bytes);
        if (pool == Pool.WORK) {
            others.workGranted(bytes);
        } else if (pool == Pool.HISTORY) {
            watch.wake(WATCH_PERIOD);
        }
        return true;
    }

    synchronized void release(Holding holding, long atMost) {
        long bytes = Math.min(atMost, holding.bytes());
        Pool pool = holding.pool();
        try {
            if (pool == Pool.WORK && bytes >= LARGE_BYTES) {
                // A collection that has passed unseen found these bytes still in use.
                readHeap(bytes);
            }
        } finally {
            held.merge(pool, -bytes, Long::sum);
            holding.add(-bytes);
            if (holding.bytes() == 0) {
                holdersOf(pool).remove(holding);
            }
            if (pool == Pool.WORK) {
                others.workReleased(bytes);
            }
        }
    }

    synchronized boolean isEldest(Holding holding) {
        return holding.bytes() > 0 && holdersOf(holding.pool()).iterator().next() == holding;
    }

    /** Takes from the largest holders, and leaves each at least {@code fairShare}. */
    void reclaim(Pool pool, long fairShare, BooleanSupplier enough) {
        for (Holding holder : largestFirst(pool)) {
            BooleanSupplier done = () -> holder.bytes() <= fairShare || enough.getAsBoolean();
            if (done.getAsBoolean()) {
                return;
            }
            holder.reclaimer().evictUntil(done);
        }
    }

    void startWatching(Softly<?> value) {
        softlyHeld.add(value);
        watch.wake(WATCH_PERIOD);
    }

    void stopWatching(Softly<?> value) {
        softlyHeld.remove(value);
    }

    /** Gives back what the others have come to need. Runs for as long as anything is kept on the heap. */
    void watch() {
        if (!softlyHeld.isEmpty() || held(Pool.HISTORY) > 0) {
            watch.wake(WATCH_PERIOD);
        }
        softlyHeld.forEach(Softly::check);
        for (Pool pool : List.of(Pool.CACHE_ON_HEAP, Pool.HISTORY)) {
            long limit = limit(pool);
            reclaim(pool, 0, () -> held(pool) <= limit);
        }
    }

    /** The floors leave a small query, and the job that tells of it, about what the host would take for them. */
    private long knownLimit(Pool pool) {
        long usable = heapSize - Math.max(MIN_SPARE_BYTES, heapSize / 16);
        long free = usable - others.bytes() - held(Pool.CACHE_ON_HEAP);
        return switch (pool) {
            case WORK -> Math.max(heapSize / 128, (free - held(Pool.HISTORY)) / 2);
            case HISTORY -> within(heapSize / 1024, free / 8, heapSize / 32);
            // Garbage must not evict what the JVM can take back by itself.
            case CACHE_ON_HEAP -> within(heapSize / 128, (usable - others.certainBytes()) / 2, heapSize / 4);
            case CACHE_OFF_HEAP -> offHeapLimit;
        };
    }

    private void readHeap(long bytesAtStake) {
        long now = System.nanoTime();
        if (bytesAtStake >= LARGE_BYTES || now - readAtNanos >= READING_NANOS) {
            readAtNanos = now;
            others.update(heap.get(), held(Pool.WORK), held(Pool.CACHE_ON_HEAP) + held(Pool.HISTORY));
        }
    }

    private synchronized List<Holding> largestFirst(Pool pool) {
        List<Holding> sorted = new ArrayList<>(holdersOf(pool));
        sorted.sort(Comparator.comparingLong(Holding::bytes).reversed());
        return sorted;
    }

    private Set<Holding> holdersOf(Pool pool) {
        return holders.computeIfAbsent(pool, absent -> new LinkedHashSet<>());
    }

    private static long within(long least, long value, long most) {
        return Math.max(least, Math.min(value, most));
    }
}
