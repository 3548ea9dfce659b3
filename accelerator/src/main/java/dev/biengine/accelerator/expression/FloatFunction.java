package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import java.util.function.DoubleUnaryOperator;

/** A function of a double that cannot fail. */
public final class FloatFunction extends UnaryKernel {
    private final DoubleUnaryOperator function;

    /** The operand has the bits of doubles. */
    public FloatFunction(ValueType type, Expression operand, DoubleUnaryOperator function) {
        super(Domain.anyFloat(type), operand);
        this.function = function;
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = FloatBits.encode(function.applyAsDouble(FloatBits.decode(in[i])));
        }
    }
}
