package dev.biengine.accelerator.window;

import dev.biengine.accelerator.aggregate.Moments;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** The variance over frames. Long ones come from a segment tree of counts, means and sums of squared deviations. */
final class FrameVariances extends FrameReader {
    private static final int BYTES_PER_ROW = 48;
    /** A mean's rounding error shows in 12 digits once its square is this many times the variance. */
    private static final double MAX_CONDITION = 1e6;
    /** The tree leaves this node unused, so each frame is gathered in it. */
    private static final int FRAME = 0;

    private final int size;
    private final int lostDegrees;
    private final int[] counts;
    private final double[] means;
    private final double[] squares;
    private final long[] results;
    private int count;
    private double mean;
    private double deviations;

    private FrameVariances(Column doubles, int lostDegrees, SortedRows rows, Frames frames) {
        super(rows, frames);
        this.lostDegrees = lostDegrees;
        size = doubles.size();
        rows.resources().memory().reserve((long) BYTES_PER_ROW * size);
        counts = new int[2 * size];
        means = new double[2 * size];
        squares = new double[2 * size];
        results = new long[size];
        for (int position = 0; position < size; position++) {
            counts[size + position] = doubles.isNull(position) ? 0 : 1;
            means[size + position] = FloatBits.decode(doubles.values()[position]);
        }
        for (int node = size - 1; node > 0 && !frames.onlyGrow(); node--) {
            merge(node, 2 * node);
            merge(node, 2 * node + 1);
        }
    }

    /** {@code lostDegrees} is 1 for a sample and 0 for a population. Null if the values are too large. */
    static @Nullable Column compute(ValueType type, Column measured, int lostDegrees, SortedRows rows, Frames frames) {
        Expression doubles = Moments.moderateDoubles(new ArrayColumn(measured), type);
        if (doubles == null) {
            return null;
        }
        FrameVariances reader =
                new FrameVariances(Materializer.column(rows.scan(), doubles), lostDegrees, rows, frames);
        reader.readAll();
        return Column.of(type, Codec.FLOAT_BITS, reader.results, frames.withFewerValues(measured, lostDegrees + 1));
    }

    @Override
    void restart() {
        count = 0;
        mean = 0;
        deviations = 0;
    }

    @Override
    void add(int position) {
        if (counts[size + position] > 0) {
            double value = means[size + position];
            double deviation = value - mean;
            mean += deviation / ++count;
            deviations += deviation * (value - mean);
        }
    }

    @Override
    void finish(int position, boolean changed) {
        results[position] = FloatBits.encode(deviations / (count - lostDegrees));
    }

    @Override
    boolean finishUnread(int position, int[] bounds, int boundCount) {
        counts[FRAME] = 0;
        means[FRAME] = 0;
        squares[FRAME] = 0;
        SegmentTree.forEachNode(size, bounds, boundCount, node -> merge(FRAME, node));
        results[position] = FloatBits.encode(squares[FRAME] / (counts[FRAME] - lostDegrees));
        return squares[FRAME] == 0 || means[FRAME] * means[FRAME] * counts[FRAME] < MAX_CONDITION * squares[FRAME];
    }

    private void merge(int target, int source) {
        if (counts[source] > 0) {
            double distance = means[source] - means[target];
            double share = (double) counts[source] / (counts[target] + counts[source]);
            squares[target] += squares[source] + distance * distance * share * counts[target];
            means[target] += distance * share;
            counts[target] += counts[source];
        }
    }
}
