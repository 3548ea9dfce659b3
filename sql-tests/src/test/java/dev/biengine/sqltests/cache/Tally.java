package dev.biengine.sqltests.cache;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** How often each kind of thing happened in a model check. Thread-safe. */
final class Tally {
    enum Event {
        COMPARED,
        /** As are the next three, an outcome that JOBS reports for a query under test. */
        FROM_CACHE,
        STREAMED,
        REUSED_RESULT,
        LEFT_TO_H2,
        WRITE,
        TWO_PHASE_COMMIT,
        SCHEMA_CHANGE,
        RESIZE,
        CANCELLED,
        DUPLICATE_KEY,
        WRITE_CONFLICT,
        FAILED_DIRTY_READ,
        MISCOUNTED_BY_H2
    }

    private final Map<Event, Long> counts = new ConcurrentSkipListMap<>();

    void add(Event event) {
        counts.merge(event, 1L, Long::sum);
    }

    void add(Tally other) {
        other.counts.forEach((event, count) -> counts.merge(event, count, Long::sum));
    }

    long count(Event event) {
        return counts.getOrDefault(event, 0L);
    }

    @Override
    public String toString() {
        return counts.toString();
    }
}
