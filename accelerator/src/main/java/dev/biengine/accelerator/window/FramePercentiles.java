package dev.biengine.accelerator.window;

import dev.biengine.accelerator.aggregate.PercentileOfSorted;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.sort.RadixSort;
import dev.biengine.accelerator.sort.SortWords;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A percentile over frames without an exclusion. A Fenwick tree counts the frame's values by their place among all. */
final class FramePercentiles extends SlidingRange {
    private static final int BYTES_PER_ROW = 100;

    private final Column values;
    private final int[] positionsByValue;
    private final int[] places;
    private final int[] tree;
    private int size;

    private FramePercentiles(Column values, SortedRows rows) {
        super(rows);
        this.values = values;
        rows.resources().memory().reserve((long) BYTES_PER_ROW * rows.size());
        positionsByValue = RadixSort.order(new SortWords(List.of(values.values())), rows.size(), rows.resources())
                .rows();
        places = new int[rows.size()];
        for (int place = 0; place < places.length; place++) {
            places[positionsByValue[place]] = place;
        }
        tree = new int[rows.size() + 1];
    }

    /** Null unless the arguments are one fraction for all rows, and values that are ordered as their longs are. */
    static @Nullable Column compute(
            AggregateFunction function, List<Column> arguments, SortedRows rows, Frames frames) {
        Domain fractions = arguments.get(0).domain();
        if (arguments.size() != 2
                || rows.size() == 0
                || frames.excludeRows()
                || fractions.nullable()
                || fractions.width() != 1
                || !arguments.get(1).domain().isOrdered()) {
            return null;
        }
        Constant fraction = Constant.firstOf(arguments.get(0));
        if (!PercentileOfSorted.isFraction(fraction)) {
            return null;
        }
        PercentileOfSorted percentile = new PercentileOfSorted(function, fraction);
        FramePercentiles frame = new FramePercentiles(arguments.get(1), rows);
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        return rows.resources().encode(function.type(), rows.size(), position -> {
            if (frames.ranges(position, bounds) == 0) {
                return null;
            }
            frame.moveTo(bounds);
            return percentile.of(frame.size, frame::smallest);
        });
    }

    @Override
    void change(int position, int step) {
        if (!values.isNull(position)) {
            size += step;
            for (int node = places[position] + 1; node < tree.length; node += Integer.lowestOneBit(node)) {
                tree[node] += step;
            }
        }
    }

    /** The value in the frame that has {@code index} others before it. */
    private Object smallest(int index) {
        int place = 0;
        int toSkip = index;
        for (int span = Integer.highestOneBit(tree.length); span > 0; span >>= 1) {
            if (place + span < tree.length && tree[place + span] <= toSkip) {
                place += span;
                toSkip -= tree[place];
            }
        }
        return Values.decode(values.domain(), values.values()[positionsByValue[place]]);
    }
}
