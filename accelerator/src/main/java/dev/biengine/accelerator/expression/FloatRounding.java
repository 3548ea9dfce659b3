package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Rounds the printed form of a double to a short decimal. */
public final class FloatRounding extends UnaryKernel {
    /** A product with a power of ten lies closer than this, relatively, to that of the printed form. */
    public static final double ERROR = 0x1p-50;

    private final int scale;
    private final double unitsPerOne;
    private final RoundingMode mode;

    private FloatRounding(Domain domain, Expression operand, RoundingMode mode) {
        super(domain, operand);
        this.mode = mode;
        scale = domain.scale();
        unitsPerOne = (double) PowersOfTen.of(scale);
    }

    /** Null if the result may be too long. The mode is HALF_UP, or with a scale of zero FLOOR, CEILING or DOWN. */
    public static @Nullable Expression of(Expression doubles, ValueType type, int scale, RoundingMode mode) {
        double bound = FloatArithmetic.magnitude(doubles.domain()) * (double) PowersOfTen.of(scale) + 2;
        return bound < Values.SHORT_DECIMAL_LIMIT
                ? new FloatRounding(
                        new Domain(type, new Codec.Scaled(scale), -(long) bound, (long) bound, true), doubles, mode)
                : null;
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            double value = FloatBits.decode(in[i]);
            out[i] = switch (mode) {
                case FLOOR -> (long) Math.floor(value);
                case CEILING -> (long) Math.ceil(value);
                case DOWN -> (long) value;
                default -> nearest(value);
            };
        }
    }

    private long nearest(double value) {
        double units = value * unitsPerOne;
        double nearest = Math.rint(units);
        // The arbitrary long under a NULL may be any double.
        boolean nearHalf = Math.abs(units) < Values.SHORT_DECIMAL_LIMIT
                && 0.5 - Math.abs(units - nearest) <= Math.abs(units) * ERROR;
        return nearHalf
                ? BigDecimal.valueOf(value)
                        .setScale(scale, mode)
                        .unscaledValue()
                        .longValue()
                : (long) nearest;
    }
}
