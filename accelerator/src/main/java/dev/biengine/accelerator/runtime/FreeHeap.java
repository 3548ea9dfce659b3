package dev.biengine.accelerator.runtime;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** How much of the Java heap is not taken by long-lived objects, such as the rows of an in-memory database. */
final class FreeHeap {
    static final long SIZE = Runtime.getRuntime().maxMemory();

    private static final long GROWTH_BETWEEN_COLLECTIONS = SIZE / 10;

    private static long liveAfterCollection;

    /** Loaded by the first large statement, since starting the management beans takes a while. */
    private static final class Pools {
        /** Only pools of long-lived objects have thresholds. */
        static final List<MemoryPoolMXBean> OLD = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .toList();
    }

    private FreeHeap() {}

    /** Too few, if there is old garbage. */
    static long bytes() {
        return SIZE
                - Pools.OLD.stream()
                        .mapToLong(pool -> pool.getUsage().getUsed())
                        .sum();
    }

    /** Collects garbage first, unless too little can have piled up since the last time to be worth a pause. */
    static synchronized long bytesAfterCollection() {
        // What was live may have been dropped since.
        liveAfterCollection = Math.min(liveAfterCollection, SIZE - bytes());
        if (SIZE - bytes() > liveAfterCollection + GROWTH_BETWEEN_COLLECTIONS) {
            System.gc();
            liveAfterCollection = SIZE - bytes();
        }
        return bytes();
    }
}
