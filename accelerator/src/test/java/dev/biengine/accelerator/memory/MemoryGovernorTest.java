package dev.biengine.accelerator.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** A heap of 1,024 MB, of which 64 are spare, on a machine of 2,048. */
class MemoryGovernorTest {
    private static final long MB = 1 << 20;

    private final AtomicReference<HeapReading> heap = new AtomicReference<>(new HeapReading(0, 0, 0, 0));
    private final MemoryGovernor governor = new MemoryGovernor(1024 * MB, 2048 * MB, heap::get);
    private final Holding work = new Holding(governor, Pool.WORK, Reclaimer.NONE);

    @Test
    void workGetsHalfOfWhatTheOthersLeave() {
        assertThat(workLimit()).isEqualTo(480);
        collected(560, 0);
        assertThat(workLimit()).isEqualTo(200);
        collected(1020, 0);
        assertThat(workLimit()).as("the floor").isEqualTo(8);
    }

    @Test
    void aLargeArrayOfTheApplicationCountsBeforeAnyCollection() {
        assertThat(workLimit()).isEqualTo(480);
        heap.set(new HeapReading(0, 560 * MB, 0, 0));
        assertThat(work.tryGrow(201 * MB)).isFalse();
        assertThat(work.bytes()).isZero();
    }

    @Test
    void whatWasGrantedButNotYetAllocatedIsNotGrantedAgain() {
        collected(560, 0);
        assertThat(work.tryGrow(200 * MB)).isTrue();
        collected(560, 0);
        assertThat(work.tryGrow(MB)).isFalse();
    }

    @Test
    void theGarbageOfOneQueryDoesNotKeepOutTheNext() {
        collected(560, 0);
        assertThat(work.tryGrow(150 * MB)).isTrue();
        collected(710, 0);
        work.shrink(150 * MB);
        collected(710, 0);
        assertThat(workLimit()).isEqualTo(200);

        collected(750, 0);
        assertThat(workLimit()).as("growth beyond it is the application's").isLessThan(180);
    }

    @Test
    void growthThatPassesForGarbageNeverTakesAllThatIsFree() {
        for (long used = 20; used < 1000; used += 20) {
            long granted = workLimit() * MB;
            assertThat(granted).isLessThan((1024 - used + 20) * MB * 3 / 4 + 8 * MB);
            assertThat(work.tryGrow(granted)).isTrue();
            collected(used, 0);
            work.shrink(granted);
            assertThat(work.tryGrow(1024 * MB)).isFalse();
        }
    }

    @Test
    void aLateComerTakesFromTheLargestUntilTheyAreAlike() {
        Holding first = evictable(Pool.CACHE_OFF_HEAP);
        Holding second = evictable(Pool.CACHE_OFF_HEAP);
        fill(first);
        assertThat(first.bytes()).isEqualTo(768 * MB);

        fill(second);
        fill(first);
        assertThat(second.bytes()).isBetween(250 * MB, 260 * MB);
        assertThat(governor.held(Pool.CACHE_OFF_HEAP)).isEqualTo(768 * MB);
    }

    @Test
    void theCacheGivesWayToLiveDataButNotToGarbage() {
        Holding cache = evictable(Pool.CACHE_ON_HEAP);
        fill(cache);
        collected(256 + 700, 256);
        governor.watch();
        assertThat(cache.bytes()).isEqualTo(256 * MB);

        collected(256 + 700, 256 + 700);
        governor.watch();
        assertThat(cache.bytes()).isEqualTo(130 * MB);
    }

    @Test
    void aHistoryForgetsAsTheHeapFills() {
        AtomicLong trims = new AtomicLong();
        try (Allowance history = new Allowance(governor, trims::incrementAndGet)) {
            history.fit(20 * MB);
            assertThat(history.bytes()).isGreaterThanOrEqualTo(20 * MB);
            assertThat(trims).hasValue(0);

            collected(1000, 0);
            governor.watch();
            assertThat(history.bytes()).isLessThanOrEqualTo(MB);
            assertThat(trims).hasPositiveValue();
        }
        assertThat(governor.held(Pool.HISTORY)).isZero();
    }

    /** Has the governor read the heap, as a large request does. */
    private void collected(long oldMegabytes, long liveMegabytes) {
        heap.updateAndGet(last -> new HeapReading(last.collections() + 1, oldMegabytes * MB, 0, liveMegabytes * MB));
        assertThat(work.tryGrow(1024 * MB)).isFalse();
    }

    private long workLimit() {
        return governor.limit(Pool.WORK) / MB;
    }

    private Holding evictable(Pool pool) {
        AtomicReference<Holding> holding = new AtomicReference<>();
        holding.set(new Holding(governor, pool, enough -> {
            while (!enough.getAsBoolean()) {
                holding.get().shrink(MB);
            }
        }));
        return holding.get();
    }

    private static void fill(Holding holding) {
        boolean granted = true;
        while (granted) {
            granted = holding.tryGrow(MB);
        }
    }
}
