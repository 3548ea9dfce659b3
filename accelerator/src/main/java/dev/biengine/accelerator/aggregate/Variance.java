package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.estimate.Estimate;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The variance of doubles, from each group's count, mean and sum of squared deviations. NULL for too few values.
 *
 * <p>It takes the rows in order on one thread: merging would make the last digits differ from run to run.
 */
final class Variance implements Accumulator {
    /** A mean of this many standard deviations magnifies the few roundings in an estimate to near the twelfth digit. */
    private static final double MAX_MEAN_OF_ESTIMATES = 100;

    private final Expression measured;
    private final @Nullable Estimate estimate;
    private final int lostDegrees;
    private long[] counts = new long[0];
    private double[] means = new double[0];
    private double[] squares = new double[0];

    /** {@code lostDegrees} is 1 for a sample and 0 for a population. The values may be an {@code estimate}'s. */
    Variance(Expression measured, int lostDegrees, @Nullable Estimate estimate) {
        this.estimate = estimate;
        this.measured = measured;
        this.lostDegrees = lostDegrees;
    }

    @Override
    public void resize(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
        means = Arrays.copyOf(means, capacity);
        squares = Arrays.copyOf(squares, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(measured);
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!vector.isNull(i)) {
                int group = groups[i];
                double value = FloatBits.decode(vector.values()[i]);
                double deviation = value - means[group];
                means[group] += deviation / ++counts[group];
                squares[group] += deviation * (value - means[group]);
            }
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        long[] bits = new long[groupCount];
        boolean[] nulls = new boolean[groupCount];
        for (int group = 0; group < groupCount; group++) {
            if (estimate != null && !hasTwelveDigits(group, estimate.magnification())) {
                throw new NeedsHost();
            }
            nulls[group] = counts[group] <= lostDegrees;
            bits[group] = FloatBits.encode(squares[group] / (counts[group] - lostDegrees));
        }
        return Column.of(measured.domain().type(), Codec.FLOAT_BITS, bits, nulls);
    }

    private boolean hasTwelveDigits(int group, double magnification) {
        return counts[group] <= 1
                ? !Double.isNaN(means[group])
                : Math.abs(means[group]) * magnification
                        <= MAX_MEAN_OF_ESTIMATES * Math.sqrt(squares[group] / counts[group]);
    }
}
