package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;

/** The nearest double to a scaled number. */
public final class ToDouble extends UnaryKernel {
    private static final double EXACT_LIMIT = 0x1p53;

    private final double divisor;

    private ToDouble(Domain domain, Expression operand, double divisor) {
        super(domain, operand);
        this.divisor = divisor;
    }

    /**
     * The operand, which is scaled or a float already, as the bits of a double.
     *
     * @throws ArithmeticException if that would round twice
     */
    public static Expression of(Expression operand, ValueType type) {
        Domain domain = operand.domain();
        if (domain.codec() instanceof FloatBits) {
            return Retyped.of(operand, type);
        }
        if (!domain.isScaled() || (domain.scale() > 0 && domain.magnitude() >= EXACT_LIMIT)) {
            throw new ArithmeticException("Not exact as a double");
        }
        double divisor = (double) PowersOfTen.of(domain.scale());
        long min = FloatBits.encode(domain.min() / divisor);
        long max = FloatBits.encode(domain.max() / divisor);
        Domain result = new Domain(type, Codec.FLOAT_BITS, min, max, domain.nullable());
        if (operand instanceof Constant constant) {
            return constant.isNull() ? Constant.nullLike(result) : Constant.of(type, Codec.FLOAT_BITS, min);
        }
        return new ToDouble(result, operand, divisor);
    }

    /** An exact number as the doubles that print as it does. */
    public static Expression printingAs(Expression decimal) {
        Domain domain = decimal.domain();
        if (domain.isScaled() && domain.magnitude() >= Values.SHORT_DECIMAL_LIMIT) {
            throw new ArithmeticException("Not a short decimal");
        }
        return of(decimal, domain.type());
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = FloatBits.encode(in[i] / divisor);
        }
    }
}
