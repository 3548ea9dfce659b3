package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;

/** Changes the signs of floats, which is exact. */
public final class FloatSigns extends UnaryKernel {
    private FloatSigns(Domain domain, Expression floats) {
        super(domain, floats);
    }

    public static Expression negated(Expression floats) {
        ValueType type = floats.domain().type();
        return new FloatArithmetic(
                FloatArithmetic.Operator.SUBTRACT, type, Constant.of(type, Codec.FLOAT_BITS, 0), floats);
    }

    public static Expression absolute(Expression floats) {
        Domain domain = floats.domain();
        return domain.min() >= 0
                ? floats
                : new FloatSigns(domain.withBounds(0, FloatBits.encode(FloatArithmetic.magnitude(domain))), floats);
    }

    /** The long of a negative float is the complement of its opposite's. */
    @Override
    protected void compute(long[] in, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[i] ^ (in[i] >> 63);
        }
    }
}
