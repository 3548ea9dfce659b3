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
    private final @Nullable Object[][] argumentRows;

    HostFrames(AggregateFunction function, List<Column> arguments, SortedRows rows, Frames frames) {
        this.function = function;
        this.rows = rows;
        this.frames = frames;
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
        int stateStart = -1;
        int stateEnd = -1;
        for (int position = 0; position < results.length; position++) {
            rows.resources().statement().checkCancelled();
            int count = frames.ranges(position, bounds);
            boolean continues = count == 2 && bounds[0] == stateStart && bounds[1] >= stateEnd;
            if (continues && bounds[1] == stateEnd) {
                results[position] = results[position - 1];
                continue;
            }
            if (continues) {
                add(state, stateEnd, bounds[1]);
            } else {
                state = host.start();
                for (int i = 0; i < count; i += 2) {
                    add(state, bounds[i], bounds[i + 1]);
                }
            }
            stateStart = count == 2 ? bounds[0] : -1;
            stateEnd = bounds[1];
            results[position] = host.result(state);
        }
        return Values.encode(function.type(), results);
    }

    private void add(Object state, int from, int to) {
        for (int position = from; position < to; position++) {
            function.host().add(state, argumentRows[position]);
        }
    }
}
