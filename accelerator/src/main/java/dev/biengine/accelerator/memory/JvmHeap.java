package dev.biengine.accelerator.memory;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/** Reads this JVM's heap from its management beans. */
final class JvmHeap {
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();
    private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();

    private JvmHeap() {}

    static HeapReading read() {
        while (true) {
            long collections = collections();
            long old = 0;
            long youngSurvivors = 0;
            long oldSurvivors = 0;
            for (MemoryPoolMXBean pool : POOLS) {
                MemoryUsage afterCollection = pool.getCollectionUsage();
                long survivors = afterCollection == null ? 0 : afterCollection.getUsed();
                if (POOLS.size() == 1) {
                    // Without generations, what is in use between collections is mostly garbage.
                    old = survivors;
                    oldSurvivors = survivors;
                } else if (isOld(pool)) {
                    old += pool.getUsage().getUsed();
                    oldSurvivors += survivors;
                } else {
                    youngSurvivors += survivors;
                }
            }
            if (collections == collections()) {
                return new HeapReading(collections, old, youngSurvivors, oldSurvivors);
            }
        }
    }

    /** Young pools have no thresholds, except those of the concurrent collectors. */
    private static boolean isOld(MemoryPoolMXBean pool) {
        return pool.isUsageThresholdSupported() && !pool.getName().contains("Young");
    }

    private static long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            count += collector.getCollectionCount();
        }
        return count;
    }
}
