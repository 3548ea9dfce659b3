package dev.biengine.accelerator.window;

import dev.biengine.accelerator.compile.CommonCodec;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import java.util.Arrays;
import java.util.List;

/** The window functions that return another row's value: LEAD, LAG, FIRST_VALUE, LAST_VALUE and NTH_VALUE. */
final class Navigation {
    private final SortedRows rows;
    private final Column values;
    private final Column distances;

    /** The positions that count: all, or with IGNORE NULLS those that have a value. */
    private final int[] counted;

    /** For each position, and for the end, how many counted ones come before it. */
    private final int[] countedBefore;

    Navigation(Window.Call call, SortedRows rows, int smallestDistance) {
        this.rows = rows;
        values = rows.column(call.arguments().get(0));
        distances = rows.column(call.arguments().get(1));
        if (rows.size() > 0
                && (distances.domain().nullable() || distances.domain().min() < smallestDistance)) {
            throw DeclinedException.dataError("an invalid row number in a window function");
        }
        counted = new int[rows.size()];
        countedBefore = new int[rows.size() + 1];
        int count = 0;
        for (int position = 0; position < rows.size(); position++) {
            if (!call.ignoreNulls() || !values.isNull(position)) {
                counted[count++] = position;
            }
            countedBefore[position + 1] = count;
        }
    }

    /** LEAD or LAG, with a default where there is no such row. */
    Column shifted(boolean forwards, Column defaults, ValueType type) {
        int[] sources = new int[rows.size()];
        rows.setAll(sources, position -> {
            long distance = distances.values()[position];
            if (distance == 0) {
                return position;
            }
            return forwards
                    ? nth(position + 1, rows.partitionEnd(position), distance, false)
                    : nth(rows.partitionStart(position), position, distance, true);
        });
        long[] found = Arrays.stream(sources)
                .mapToLong(source -> source == Column.NO_ROW ? 0 : 1)
                .toArray();
        List<Expression> choices = CommonCodec.of(
                type,
                List.of(new ArrayColumn(values.take(sources, rows.resources().statement())), new ArrayColumn(defaults)),
                rows.resources());
        return Materializer.column(
                rows.scan(), Choice.of(new ArrayColumn(Column.ofNumbers(found)), choices.get(0), choices.get(1)));
    }

    /** NTH_VALUE, from either end of the frame. */
    Column inFrame(Frames frames, boolean fromLast) {
        int[] sources = new int[rows.size()];
        rows.setAll(sources, position -> {
            int[] bounds = new int[2 * Frames.MAX_RANGES];
            long remaining = distances.values()[position];
            int count = frames.ranges(position, bounds);
            for (int i = 0; i < count; i += 2) {
                int range = fromLast ? count - 2 - i : i;
                int source = nth(bounds[range], bounds[range + 1], remaining, fromLast);
                if (source != Column.NO_ROW) {
                    return source;
                }
                remaining -= countedBefore[bounds[range + 1]] - countedBefore[bounds[range]];
            }
            return Column.NO_ROW;
        });
        return values.take(sources, rows.resources().statement());
    }

    /** The {@code n}th counted position of a range, from one. */
    private int nth(int from, int to, long n, boolean backwards) {
        if (n > countedBefore[to] - countedBefore[from]) {
            return Column.NO_ROW;
        }
        return counted[(int) (backwards ? countedBefore[to] - n : countedBefore[from] + n - 1)];
    }
}
