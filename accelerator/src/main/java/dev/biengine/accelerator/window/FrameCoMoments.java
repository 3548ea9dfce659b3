package dev.biengine.accelerator.window;

import static dev.biengine.accelerator.estimate.FloatErrors.ROUNDING;
import static dev.biengine.accelerator.estimate.FloatErrors.TOLERANCE;

import dev.biengine.accelerator.aggregate.Moments;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The co-moment over frames. Long ones come from a segment tree of sums.
 *
 * <p>The host subtracts two large sums, so its last digits are the rounding errors of its own order of additions. A frame
 * in which those could reach the twelfth digit is read in that order.
 */
final class FrameCoMoments extends FrameReader {
    private static final int BYTES_PER_ROW = 104;

    // A node's sums.
    private static final int COUNT = 0;
    private static final int Y = 1;
    private static final int X = 2;
    private static final int XY = 3;
    private static final int YY = 4;
    private static final int XX = 5;
    private static final int SUMS = 6;

    private final int size;
    private final boolean whole;
    private final boolean normalized;
    /** Node zero is no part of the tree, so each long frame is gathered in it. */
    private final double[] nodes;

    private final long[] results;
    private double count;
    private double sumY;
    private double sumX;
    private double sumXy;

    private FrameCoMoments(Relation pairs, boolean whole, boolean normalized, SortedRows rows, Frames frames) {
        super(rows, frames);
        this.whole = whole;
        this.normalized = normalized;
        size = rows.size();
        rows.resources().memory().reserve((long) BYTES_PER_ROW * size);
        nodes = new double[Math.multiplyExact(2 * SUMS, size)];
        results = new long[size];
        for (int position = 0; position < size; position++) {
            if (!pairs.column(0).isNull(position)) {
                double y = FloatBits.decode(pairs.column(0).values()[position]);
                double x = FloatBits.decode(pairs.column(1).values()[position]);
                int leaf = (size + position) * SUMS;
                nodes[leaf + COUNT] = 1;
                nodes[leaf + Y] = y;
                nodes[leaf + X] = x;
                nodes[leaf + XY] = y * x;
                nodes[leaf + YY] = y * y;
                nodes[leaf + XX] = x * x;
            }
        }
        for (int node = size - 1; node > 0 && !frames.onlyGrow(); node--) {
            merge(node, 2 * node);
            merge(node, 2 * node + 1);
        }
    }

    /** Null if the values are too large. */
    static @Nullable Column compute(AggregateFunction function, List<Column> pair, SortedRows rows, Frames frames) {
        Expression y = Moments.moderateDoubles(new ArrayColumn(pair.get(0)), function.type());
        Expression x = Moments.moderateDoubles(new ArrayColumn(pair.get(1)), function.type());
        if (y == null || x == null) {
            return null;
        }
        FrameCoMoments reader = new FrameCoMoments(
                Materializer.all(rows.scan(), List.of(y, x)),
                pair.stream().allMatch(column -> column.domain().codec().equals(Codec.WHOLE)),
                function.kind() == AggregateFunction.Kind.CO_MOMENT_TO_NORMALIZE,
                rows,
                frames);
        reader.readAll();
        return Column.of(function.type(), Codec.FLOAT_BITS, reader.results, frames.withoutValue(pair.get(0)));
    }

    @Override
    void restart() {
        count = 0;
        sumY = 0;
        sumX = 0;
        sumXy = 0;
    }

    @Override
    void add(int position) {
        int leaf = (size + position) * SUMS;
        count += nodes[leaf + COUNT];
        sumY += nodes[leaf + Y];
        sumX += nodes[leaf + X];
        sumXy += nodes[leaf + XY];
    }

    @Override
    void finish(int position, boolean changed) {
        results[position] = FloatBits.encode(Moments.coMoment(count, sumY, sumX, sumXy));
    }

    @Override
    boolean finishUnread(int position, int[] bounds, int boundCount) {
        Arrays.fill(nodes, 0, SUMS, 0);
        SegmentTree.forEachNode(size, bounds, boundCount, node -> merge(0, node));
        double rows = nodes[COUNT];
        double coMoment = Moments.coMoment(rows, nodes[Y], nodes[X], nodes[XY]);
        results[position] = FloatBits.encode(coMoment);
        if (rows == 0 || (whole && Math.max(nodes[YY], nodes[XX]) * ROUNDING < 1)) {
            // Whole numbers this small add up exactly in any order.
            return true;
        }
        // Rounding errors add up as a random walk does, and no sum of products exceeds this root.
        double error = ROUNDING * Math.sqrt(rows) * Math.sqrt(nodes[YY]) * Math.sqrt(nodes[XX]);
        double scale = normalized
                ? Math.sqrt(Moments.coMoment(rows, nodes[Y], nodes[Y], nodes[YY]))
                        * Math.sqrt(Moments.coMoment(rows, nodes[X], nodes[X], nodes[XX]))
                : Math.abs(coMoment);
        return error <= TOLERANCE * scale;
    }

    private void merge(int target, int source) {
        for (int sum = 0; sum < SUMS; sum++) {
            nodes[target * SUMS + sum] += nodes[source * SUMS + sum];
        }
    }
}
