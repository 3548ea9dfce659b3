package dev.biengine.accelerator.window;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** The variance over frames, from a segment tree of counts, means and sums of squared deviations. */
final class FrameVariances {
    private static final int BYTES_PER_ROW = 40;

    /** Beyond this, the order of the host's operations decides between infinity and NaN. */
    private static final double MAX_MAGNITUDE = 1e145;

    /** The tree leaves this node unused, so each frame is gathered in it. */
    private static final int FRAME = 0;

    private final int[] counts;
    private final double[] means;
    private final double[] squares;

    private FrameVariances(Column doubles) {
        int size = doubles.size();
        counts = new int[2 * size];
        means = new double[2 * size];
        squares = new double[2 * size];
        for (int position = 0; position < size; position++) {
            counts[size + position] = doubles.isNull(position) ? 0 : 1;
            means[size + position] = FloatBits.decode(doubles.values()[position]);
        }
        for (int node = size - 1; node > 0; node--) {
            merge(node, 2 * node);
            merge(node, 2 * node + 1);
        }
    }

    /** {@code lostDegrees} is 1 for a sample and 0 for a population. Null if the values are too large. */
    static @Nullable Column compute(ValueType type, Column measured, int lostDegrees, SortedRows rows, Frames frames) {
        Column doubles = Materializer.column(rows.scan(), ToDouble.of(new ArrayColumn(measured), type));
        if (!(FloatArithmetic.magnitude(doubles.domain()) < MAX_MAGNITUDE)) {
            return null;
        }
        rows.resources().memory().reserve((long) BYTES_PER_ROW * rows.size());
        FrameVariances tree = new FrameVariances(doubles);
        long[] variances = frames.each((bounds, count) -> tree.variance(bounds, count, lostDegrees));
        return Column.of(type, Codec.FLOAT_BITS, variances, frames.withFewerValues(measured, lostDegrees + 1));
    }

    private long variance(int[] bounds, int count, int lostDegrees) {
        counts[FRAME] = 0;
        means[FRAME] = 0;
        squares[FRAME] = 0;
        SegmentTree.forEachNode(counts.length / 2, bounds, count, node -> merge(FRAME, node));
        return FloatBits.encode(squares[FRAME] / (counts[FRAME] - lostDegrees));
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
