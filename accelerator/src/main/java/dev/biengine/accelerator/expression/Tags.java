package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Joins a number and a tag into one {@link Codec.Tagged} long. Kernels work on the two parts, so this runs only where the
 * value is stored.
 */
public final class Tags extends BinaryKernel {
    private static final class Part extends UnaryKernel implements Monotonic {
        private final int shift;
        private final long mask;

        Part(Domain domain, Expression operand, int shift, long mask) {
            super(domain, operand);
            this.shift = shift;
            this.mask = mask;
        }

        @Override
        public long apply(long value) {
            return (value >> shift) & mask;
        }

        @Override
        public boolean keepsOrder() {
            return shift > 0;
        }

        @Override
        protected void compute(long[] in, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = (in[i] >> shift) & mask;
            }
        }
    }

    private final int bits;

    private Tags(Domain domain, Expression number, Expression tag, int bits) {
        super(domain, number, tag);
        this.bits = bits;
    }

    /** Throws {@link ArithmeticException} if the two do not fit in a long. */
    public static Expression join(ValueType type, Codec.Tagged codec, Expression number, Expression tag) {
        long min = Math.multiplyExact(number.domain().min(), 1L << codec.tagBits());
        long max = Math.multiplyExact(number.domain().max(), 1L << codec.tagBits()) | codec.tagMask();
        return new Tags(new Domain(type, codec, min, max, true), number, tag, codec.tagBits());
    }

    /** The value with a scaled codec if it had a tagged one, and otherwise unchanged. */
    public static Expression numberOf(Expression value) {
        Domain domain = value.domain();
        if (!(domain.codec() instanceof Codec.Tagged codec)) {
            return value;
        }
        if (value.source() instanceof Tags joined) {
            return Retyped.of(joined.operands().get(0), domain.type(), new Codec.Scaled(codec.scale()));
        }
        int bits = codec.tagBits();
        Domain numbers = domain.as(domain.type(), new Codec.Scaled(codec.scale()))
                .withBounds(domain.min() >> bits, domain.max() >> bits);
        return value instanceof Constant ? Constant.like(numbers) : new Part(numbers, value, bits, -1);
    }

    /** The tag of a tagged value. Arbitrary where that is NULL. */
    public static Expression tagOf(Expression value) {
        Codec.Tagged codec = (Codec.Tagged) value.domain().codec();
        if (value instanceof Constant constant) {
            return Constant.of(constant.isNull() ? 0 : constant.encoded() & codec.tagMask());
        }
        return value.source() instanceof Tags joined
                ? joined.operands().get(1)
                : new Part(Domain.ofNumbers(0, codec.maxTag(), true), value, 0, codec.tagMask());
    }

    @Override
    protected void compute(long[] number, long[] tag, boolean @Nullable [] nulls, int count, long[] out) {
        long mask = (1L << bits) - 1;
        for (int i = 0; i < count; i++) {
            out[i] = number[i] << bits | (tag[i] & mask);
        }
    }
}
