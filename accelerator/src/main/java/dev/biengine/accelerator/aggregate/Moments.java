package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** What the kernels of variances and co-moments share. */
public final class Moments {
    /** Near the limits of a double, the order of the host's operations decides between infinity and NaN. */
    private static final double MAX_MAGNITUDE = 1e70;

    private Moments() {}

    /** The numbers as the bits of doubles; null if they are too large. */
    public static @Nullable Expression moderateDoubles(Expression numbers, ValueType type) {
        Expression doubles = ToDouble.of(numbers, type);
        return FloatArithmetic.magnitude(doubles.domain()) < MAX_MAGNITUDE ? doubles : null;
    }

    /** The sum of the products of two values' deviations from their means. */
    public static double coMoment(double count, double sumY, double sumX, double sumOfProducts) {
        return sumOfProducts - sumX * sumY / count;
    }
}
