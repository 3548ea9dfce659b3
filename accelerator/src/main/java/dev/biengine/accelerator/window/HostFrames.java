package dev.biengine.accelerator.window;

import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any aggregate over frames, by the host's own code. A frame that extends the one before it reuses its state. */
final class HostFrames {
    private static final int BYTES_PER_VALUE = 64;

    private final AggregateFunction function;
    private final SortedRows rows;
    private final Frames frames;
    private final boolean backwards;
    private final @Nullable Object[][] argumentRows;

    HostFrames(AggregateFunction function, List<Column> arguments, SortedRows rows, Frames frames) {
        this.function = function;
        this.rows = rows;
        this.frames = frames;
        backwards = frames.areReadBackwards();
        rows.resources().memory().reserve((long) BYTES_PER_VALUE * rows.size() * (arguments.size() + 2));
        argumentRows = new Object[rows.size()][];
        Arrays.setAll(
                argumentRows,
                position ->
                        arguments.stream().map(column -> column.value(position)).toArray());
    }

    Column compute() {
        HostAggregate host = function.host();
        @Nullable Object[] results = new Object[rows.size()];
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        Object state = host.start();
        Object result = null;
        int stateStart = -1;
        int stateEnd = -1;
        for (int step = 0; step < results.length; step++) {
            rows.resources().statement().checkCancelled();
            int count = rangesInSteps(step, bounds);
            if (count != 2 || bounds[0] != stateStart || bounds[1] < stateEnd) {
                state = host.start();
                for (int i = 0; i < count; i += 2) {
                    add(state, bounds[i], bounds[i + 1]);
                }
                result = host.result(state);
            } else if (bounds[1] > stateEnd) {
                add(state, stateEnd, bounds[1]);
                result = host.result(state);
            }
            stateStart = count == 2 ? bounds[0] : -1;
            stateEnd = bounds[1];
            results[position(step)] = result;
        }
        return Values.encode(function.type(), results);
    }

    /** Steps number the rows in the order in which they are read. A frame that is read backwards has one range. */
    private int rangesInSteps(int step, int[] bounds) {
        int count = frames.ranges(position(step), bounds);
        if (backwards) {
            int start = bounds[0];
            bounds[0] = rows.size() - bounds[1];
            bounds[1] = rows.size() - start;
        }
        return count;
    }

    private int position(int step) {
        return backwards ? rows.size() - 1 - step : step;
    }

    private void add(Object state, int from, int to) {
        for (int step = from; step < to; step++) {
            function.host().add(state, argumentRows[position(step)]);
        }
    }
}
