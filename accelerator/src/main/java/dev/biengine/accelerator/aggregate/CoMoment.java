package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/**
 * The co-moment of two doubles that are NULL in the same rows. NULL without values.
 *
 * <p>It takes the rows in order on one thread: its digits cancel, so another order of additions would show.
 */
final class CoMoment implements Accumulator {
    // A group's sums.
    private static final int COUNT = 0;
    private static final int Y = 1;
    private static final int X = 2;
    private static final int XY = 3;
    private static final int SUMS = 4;

    private final Expression first;
    private final Expression second;
    private double[] sums = new double[0];

    CoMoment(Expression first, Expression second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public void resize(int capacity) {
        sums = Arrays.copyOf(sums, Math.multiplyExact(SUMS, capacity));
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector ys = frame.get(first);
        long[] xs = frame.get(second).values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!ys.isNull(i)) {
                double y = FloatBits.decode(ys.values()[i]);
                double x = FloatBits.decode(xs[i]);
                int group = groups[i] * SUMS;
                sums[group + COUNT]++;
                sums[group + Y] += y;
                sums[group + X] += x;
                sums[group + XY] += y * x;
            }
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        long[] bits = new long[groupCount];
        boolean[] nulls = new boolean[groupCount];
        for (int group = 0, at = 0; group < groupCount; group++, at += SUMS) {
            nulls[group] = sums[at + COUNT] == 0;
            bits[group] =
                    FloatBits.encode(Moments.coMoment(sums[at + COUNT], sums[at + Y], sums[at + X], sums[at + XY]));
        }
        return Column.of(first.domain().type(), Codec.FLOAT_BITS, bits, nulls);
    }
}
