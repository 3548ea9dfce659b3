package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Joins a decimal's number and its own scale into one {@link Codec.MixedScale} long. Kernels work on the two parts, so
 * this runs only where the value is stored.
 */
public final class MixedScales extends BinaryKernel {
    private static final int BITS = Codec.MixedScale.SCALE_BITS;
    private static final int MASK = Codec.MixedScale.SCALE_MASK;

    private static final class Part extends UnaryKernel {
        private final int shift;
        private final long mask;

        Part(Domain domain, Expression operand, int shift, long mask) {
            super(domain, operand);
            this.shift = shift;
            this.mask = mask;
        }

        @Override
        protected void compute(long[] in, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = (in[i] >> shift) & mask;
            }
        }
    }

    private MixedScales(Domain domain, Expression number, Expression scale) {
        super(domain, number, scale);
    }

    /**
     * A decimal with the value of {@code number}, a scaled expression, that prints with {@code scale} digits.
     *
     * @throws ArithmeticException if the two do not fit in a long
     */
    public static Expression join(ValueType type, Expression number, Expression scale) {
        Domain numbers = number.domain();
        if (scale.domain().min() == numbers.scale() && scale.domain().max() == numbers.scale()) {
            return Retyped.of(number, type);
        }
        return joinAlways(type, number, scale, (int) scale.domain().max());
    }

    /** As {@link #join}, but with the mixed codec even where all scales are the same. */
    public static Expression joinAlways(ValueType type, Expression number, Expression scale, int maxOwnScale) {
        Domain numbers = number.domain();
        if (maxOwnScale > MASK) {
            throw new ArithmeticException("Too many digits after the point");
        }
        long min = Math.multiplyExact(numbers.min(), 1L << BITS);
        long max = Math.multiplyExact(numbers.max(), 1L << BITS) | MASK;
        return new MixedScales(
                new Domain(type, new Codec.MixedScale(numbers.scale(), maxOwnScale), min, max, true), number, scale);
    }

    /** The value with a scaled codec if it had a mixed one, and otherwise unchanged. */
    public static Expression numberOf(Expression decimal) {
        Domain domain = decimal.domain();
        if (!(domain.codec() instanceof Codec.MixedScale)) {
            return decimal;
        }
        if (decimal.source() instanceof MixedScales joined) {
            return Retyped.of(joined.operands().get(0), domain.type());
        }
        Domain numbers = domain.as(domain.type(), new Codec.Scaled(domain.scale()));
        return new Part(numbers.withBounds(domain.min() >> BITS, domain.max() >> BITS), decimal, BITS, -1);
    }

    /** The digits that a scaled or mixed decimal prints after the point. Arbitrary where the decimal is NULL. */
    public static Expression scaleOf(Expression decimal) {
        Domain domain = decimal.domain();
        if (!(domain.codec() instanceof Codec.MixedScale mixed)) {
            return Constant.of(domain.scale());
        }
        return decimal.source() instanceof MixedScales joined
                ? joined.operands().get(1)
                : new Part(Domain.ofNumbers(0, mixed.maxOwnScale(), true), decimal, 0, MASK);
    }

    @Override
    protected void compute(long[] number, long[] scale, boolean @Nullable [] nulls, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = number[i] << BITS | (scale[i] & MASK);
        }
    }
}
