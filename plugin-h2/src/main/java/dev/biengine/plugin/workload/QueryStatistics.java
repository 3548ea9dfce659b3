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
    private final QueryShapes shapeFinder = new QueryShapes();
    private Totals sinceOpening = Totals.ZERO;

    void restore(ShapeStatistics stored) {
        Object owner = stored.user() != null ? stored.user() : new Object();
        shapes.put(new Key(owner, stored.shape().hash()), stored);
    }

    void add(Executions executions, boolean bracketNames) {
        Job job = executions.first();
        QueryShape shape =
                shapeFinder.of(job.statement().text(), job.statement().origin(), bracketNames);
        shapes.compute(
                new Key(job.origin().user(), shape.hash()),
                (key, known) -> (known != null ? known : ShapeStatistics.startedBy(job, shape)).plus(executions));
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
    }

    /** Of the half that has not run for longest, those go that took the least time. So a nightly report stays. */
    private void makeRoom() {
        shapes.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getValue().lastRun()))
                .limit(shapes.size() / 2)
                .sorted(Comparator.comparingLong(
                        entry -> entry.getValue().totals().nanos()))
                .limit(MAX_SHAPES / 10)
                .map(Map.Entry::getKey)
                .toList()
                .forEach(shapes::remove);
    }
}
