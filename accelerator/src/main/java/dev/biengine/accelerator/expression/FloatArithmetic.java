package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Arithmetic on REAL or DOUBLE values. Computing in double and rounding once gives exactly float's result. */
public final class FloatArithmetic extends BinaryKernel {
    /** What to compute. */
    public enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE
    }

    private final Operator operator;
    private final boolean single;

    public FloatArithmetic(Operator operator, ValueType type, Expression left, Expression right) {
        super(resultDomain(operator, type, left.domain(), right.domain()), left, right);
        this.operator = operator;
        this.single = type.kind() == Kind.REAL;
    }

    /** Every REAL or DOUBLE, from negative infinity to NaN. */
    public static Domain anyFloat(ValueType type) {
        return new Domain(
                type, Codec.FLOAT_BITS, FloatBits.encode(Double.NEGATIVE_INFINITY), FloatBits.encode(Double.NaN), true);
    }

    /** The largest absolute value in a domain of floats; NaN if that can occur. */
    public static double magnitude(Domain floats) {
        return Math.max(Math.abs(FloatBits.decode(floats.min())), Math.abs(FloatBits.decode(floats.max())));
    }

    private static Domain resultDomain(Operator operator, ValueType type, Domain left, Domain right) {
        double bound = switch (operator) {
            case ADD, SUBTRACT -> magnitude(left) + magnitude(right);
            case MULTIPLY -> magnitude(left) * magnitude(right);
            case DIVIDE ->
                right.min() > 0 && Double.isFinite(magnitude(right))
                        ? magnitude(left) / FloatBits.decode(right.min())
                        : Double.NaN;
        };
        bound = type.kind() == Kind.REAL ? (float) bound : bound;
        return Double.isFinite(bound)
                ? anyFloat(type).withBounds(FloatBits.encode(-bound), FloatBits.encode(bound))
                : anyFloat(type);
    }

    @Override
    protected void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            double a = FloatBits.decode(left[i]);
            double b = FloatBits.decode(right[i]);
            if (operator == Operator.DIVIDE && b == 0 && (nulls == null || !nulls[i])) {
                throw DeclinedException.dataError("a division by zero");
            }
            double result = switch (operator) {
                case ADD -> a + b;
                case SUBTRACT -> a - b;
                case MULTIPLY -> a * b;
                case DIVIDE -> a / b;
            };
            out[i] = FloatBits.encode(single ? (float) result : result);
        }
    }
}
