package dev.biengine.accelerator.window;

import dev.biengine.accelerator.compile.Aligned;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.value.Column;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** One end of a RANGE frame: where in its partition a row's boundary value would sort. */
final class RangeEdge implements IntUnaryOperator {
    private final SortedRows rows;
    private final SortKey order;
    private final boolean isEnd;
    private final Column keys;
    private final Column boundaries;

    /** Compares a position's key with another's boundary, where neither is NULL. */
    private final IntBinaryOperator comparison;

    RangeEdge(SortedRows rows, SortKey order, Column boundaries, boolean isEnd, Host host) {
        this.rows = rows;
        this.order = order;
        this.isEnd = isEnd;
        this.boundaries = boundaries;
        keys = rows.column(order.column());
        Aligned aligned = Aligned.byOrder(new ArrayColumn(keys), new ArrayColumn(boundaries));
        if (aligned == null) {
            comparison = (key, boundary) -> host.compare(
                    Objects.requireNonNull(keys.value(key)), Objects.requireNonNull(boundaries.value(boundary)));
        } else {
            Pipeline scan = rows.scan();
            long[] left = Materializer.column(scan, aligned.left()).values();
            long[] right = Materializer.column(scan, aligned.right()).values();
            comparison = (key, boundary) -> Long.compare(left[key], right[boundary]);
        }
    }

    @Override
    public int applyAsInt(int position) {
        if (boundaries.isNull(position)) {
            return isEnd ? rows.peersEnd(position) : rows.peersStart(position);
        }
        int low = rows.partitionStart(position);
        int high = rows.partitionEnd(position);
        while (low < high) {
            int middle = (low + high) >>> 1;
            int side = sideOf(middle, position);
            if (side < 0 || (side == 0 && isEnd)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Whether a row sorts before, at or after another's boundary. */
    private int sideOf(int row, int boundary) {
        if (keys.isNull(row)) {
            return order.nullsFirst() ? -1 : 1;
        }
        int ascending = comparison.applyAsInt(row, boundary);
        return order.descending() ? -ascending : ascending;
    }
}
