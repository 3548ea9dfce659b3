package dev.biengine.plugin.job;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.Shortage;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many of a database's queries have met each limit of memory. Thread-safe. */
public final class LimitsMet {
    private final Map<Limit, Long> queries = new EnumMap<>(Limit.class);
    private @Nullable Limit latestCostly;

    /** Counts one execution. */
    public void add(List<Shortage> shortages) {
        if (shortages.isEmpty()) {
            return;
        }
        synchronized (this) {
            shortages.stream().map(Shortage::limit).distinct().forEach(limit -> queries.merge(limit, 1L, Long::sum));
            for (Shortage shortage : shortages) {
                latestCostly = shortage.effect() == Shortage.Effect.SLOWED ? latestCostly : shortage.limit();
            }
        }
    }

    public synchronized long queries(Limit limit) {
        return queries.getOrDefault(limit, 0L);
    }

    /** The limit that last made a query read H2's rows, under the present reservation. */
    public synchronized @Nullable Limit latestCostly() {
        return latestCostly;
    }

    public synchronized void reservationChanged() {
        latestCostly = null;
    }
}
