package dev.biengine.plugin.workload;

import dev.biengine.parser.masking.QueryShape;
import dev.biengine.parser.masking.QueryShapes;
import dev.biengine.plugin.job.Executions;
import dev.biengine.plugin.job.Job;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up executions by user and shape, for a bounded number of shapes. Not thread-safe. */
final class QueryStatistics {
    static final int MAX_SHAPES = 1000;
    /** An entry with its totals, its tables and a reason or two. */
    private static final int SHAPE_BYTES = 768;
    /** One for all databases, so that it does not grow with their number. Locked while in use. */
    private static final QueryShapes SHAPE_FINDER = new QueryShapes();

    /** H2 compares users by their ids, which it reuses. */
    private record Key(Object owner, long shape) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.owner == owner && key.shape == shape;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(owner) + Long.hashCode(shape);
        }
    }

    private final Map<Key, ShapeStatistics> shapes = new HashMap<>();
    private long bytes;
    private Totals sinceOpening = Totals.ZERO;

    void restore(ShapeStatistics stored) {
        Object owner = stored.user() != null ? stored.user() : new Object();
        put(new Key(owner, stored.shape().hash()), stored);
    }

    void add(Executions executions, boolean bracketNames) {
        Job job = executions.first();
        QueryShape shape;
        synchronized (SHAPE_FINDER) {
            shape = SHAPE_FINDER.of(job.statement().text(), job.statement().origin(), bracketNames);
        }
        Key key = new Key(job.origin().user(), shape.hash());
        ShapeStatistics known = shapes.get(key);
        put(key, (known != null ? known : ShapeStatistics.startedBy(job, shape)).plus(executions));
        sinceOpening = sinceOpening.plus(Totals.of(executions));
        if (shapes.size() > MAX_SHAPES) {
            makeRoom();
        }
    }

    List<ShapeStatistics> all() {
        return List.copyOf(shapes.values());
    }

    Totals sinceOpening() {
        return sinceOpening;
    }

    void clear() {
        shapes.clear();
        bytes = 0;
    }

    /** About the heap that this takes. */
    long bytes() {
        return bytes;
    }

    void shrinkTo(long allowedBytes) {
        while (bytes > allowedBytes && shapes.size() > 1) {
            makeRoom();
        }
    }

    private void put(Key key, ShapeStatistics statistics) {
        bytes += bytesOf(statistics) - bytesOf(shapes.put(key, statistics));
    }

    private static long bytesOf(@Nullable ShapeStatistics statistics) {
        return statistics == null ? 0 : SHAPE_BYTES + statistics.shape().text().length();
    }

    /** Of the half that has not run for longest, those go that took the least time. So a nightly report stays. */
    private void makeRoom() {
        shapes.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getValue().lastRun()))
                .limit(shapes.size() / 2)
                .sorted(Comparator.comparingLong(
                        entry -> entry.getValue().totals().nanos()))
                .limit(Math.max(1, shapes.size() / 10))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(key -> bytes -= bytesOf(shapes.remove(key)));
    }
}
