package dev.biengine.accelerator.window;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.plan.Window.Bound;
import dev.biengine.accelerator.plan.Window.Exclusion;
import dev.biengine.accelerator.plan.Window.Side;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Each row's frame, as up to three ranges of positions: an exclusion cuts a hole, and may leave the row itself. */
final class Frames {
    static final int MAX_RANGES = 3;

    /** Computes a frame from its ranges. */
    @FunctionalInterface
    interface OverRanges {
        long apply(int[] bounds, int count);
    }

    private final SortedRows rows;
    private final Window.Frame frame;
    private final Exclusion exclusion;
    private final int[] starts;
    private final int[] ends;

    Frames(SortedRows rows, Window window, Window.Frame frame, Host host) {
        this.rows = rows;
        this.frame = frame;
        exclusion = frame.exclusion();
        rows.resources().memory().reserve(2L * Integer.BYTES * rows.size());
        starts = edges(window, frame.start(), false, host);
        ends = edges(window, frame.end(), true, host);
    }

    /**
     * Writes the starts and ends of a position's ranges, in order and none of them empty, to {@code bounds}.
     *
     * @return twice the number of ranges
     */
    int ranges(int position, int[] bounds) {
        int start = starts[position];
        int end = ends[position];
        if (exclusion == Exclusion.NONE) {
            return add(bounds, 0, start, end);
        }
        boolean peers = exclusion != Exclusion.CURRENT_ROW;
        int count = add(bounds, 0, start, Math.min(end, peers ? rows.peersStart(position) : position));
        if (exclusion == Exclusion.TIES) {
            count = add(bounds, count, Math.max(start, position), Math.min(end, position + 1));
        }
        return add(bounds, count, Math.max(start, peers ? rows.peersEnd(position) : position + 1), end);
    }

    boolean excludeRows() {
        return exclusion != Exclusion.NONE;
    }

    /** Whether the host feeds an aggregate these frames from their end. */
    boolean areReadBackwards() {
        return onlyGrow() && frame.start().side() != Side.UNBOUNDED;
    }

    boolean areWholePartitions() {
        return frame.isWholePartition();
    }

    /** Whether all frames of a partition share one end. */
    boolean onlyGrow() {
        return !excludeRows()
                && (frame.start().side() == Side.UNBOUNDED || frame.end().side() == Side.UNBOUNDED);
    }

    /** A result for each position, computed on all threads. */
    long[] each(OverRanges aggregate) {
        long[] results = new long[rows.size()];
        rows.resources().statement().forRanges(results.length, (from, to) -> fill(results, aggregate, from, to));
        return results;
    }

    /** As {@link #each}, in order and on one thread. */
    long[] eachInOrder(OverRanges aggregate) {
        long[] results = new long[rows.size()];
        fill(results, aggregate, 0, results.length);
        return results;
    }

    private void fill(long[] results, OverRanges aggregate, int from, int to) {
        int[] bounds = new int[2 * MAX_RANGES];
        for (int position = from; position < to; position++) {
            rows.checkCancelled(position);
            results[position] = aggregate.apply(bounds, ranges(position, bounds));
        }
    }

    /** Each frame's sum. No sum of the values may overflow. */
    long[] totals(long[] values) {
        long[] before = new long[values.length + 1];
        for (int position = 0; position < values.length; position++) {
            before[position + 1] = before[position] + values[position];
        }
        return each((bounds, count) -> {
            long total = 0;
            for (int i = 0; i < count; i += 2) {
                total += before[bounds[i + 1]] - before[bounds[i]];
            }
            return total;
        });
    }

    /** How many values each frame has, or how many rows if there is no column. */
    long[] counts(@Nullable Column counted) {
        long[] ones = new long[rows.size()];
        Arrays.setAll(ones, position -> counted != null && counted.isNull(position) ? 0 : 1);
        return totals(ones);
    }

    /** Which frames have only NULLs in a column, or no rows. */
    boolean[] withoutValue(Column column) {
        return withFewerValues(column, 1);
    }

    boolean[] withFewerValues(Column column, int needed) {
        long[] counts = counts(column);
        boolean[] fewer = new boolean[counts.length];
        for (int position = 0; position < counts.length; position++) {
            fewer[position] = counts[position] < needed;
        }
        return fewer;
    }

    private static int add(int[] bounds, int count, int start, int end) {
        if (start >= end) {
            return count;
        }
        bounds[count] = start;
        bounds[count + 1] = end;
        return count + 2;
    }

    private int[] edges(Window window, Bound bound, boolean isEnd, Host host) {
        IntUnaryOperator edge;
        if (bound.side() == Side.UNBOUNDED) {
            edge = isEnd ? rows::partitionEnd : rows::partitionStart;
        } else if (bound.side() != Side.CURRENT_ROW && frame.units() == Window.Units.RANGE) {
            edge = new RangeEdge(rows, window.order().get(0), rows.column(bound.column()), isEnd, host);
        } else {
            edge = countedEdge(frame.units() == Window.Units.ROWS, bound, isEnd ? 1 : 0);
        }
        int[] edges = new int[rows.size()];
        rows.setAll(edges, edge);
        return edges;
    }

    private IntUnaryOperator countedEdge(boolean countsRows, Bound bound, int past) {
        Column offsets = bound.side() == Side.CURRENT_ROW ? null : rows.column(bound.column());
        if (offsets != null && (offsets.domain().nullable() || offsets.domain().min() < 0)) {
            throw DeclinedException.dataError("a window frame's offset that is negative or NULL");
        }
        int direction = bound.side() == Side.PRECEDING ? -1 : 1;
        return position -> {
            long distance = past + (offsets == null ? 0 : direction * offsets.values()[position]);
            long edge = countsRows ? position + distance : rows.peerGroupStart(rows.peerGroup(position) + distance);
            return (int) Math.max(rows.partitionStart(position), Math.min(edge, rows.partitionEnd(position)));
        };
    }
}
