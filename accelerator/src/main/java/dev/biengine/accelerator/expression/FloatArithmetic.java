package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.LongSummaryStatistics;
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

    public Operator operator() {
        return operator;
    }

    /** The largest absolute value in a domain of floats; NaN if that can occur. */
    public static double magnitude(Domain floats) {
        return Math.max(Math.abs(FloatBits.decode(floats.min())), Math.abs(FloatBits.decode(floats.max())));
    }

    /** Whether a domain of floats has numbers on both sides of zero. */
    public static boolean hasBothSigns(Domain floats) {
        return floats.min() < 0 && floats.max() > 0;
    }

    /** Rounding keeps order, so the extremes come from the operands' own. */
    private static Domain resultDomain(Operator operator, ValueType type, Domain left, Domain right) {
        if (!Double.isFinite(magnitude(left) + magnitude(right))
                || (operator == Operator.DIVIDE && right.min() <= 0 && right.max() >= 0)) {
            return Domain.anyFloat(type);
        }
        LongSummaryStatistics extremes = new LongSummaryStatistics();
        for (long a : new long[] {left.min(), left.max()}) {
            for (long b : new long[] {right.min(), right.max()}) {
                extremes.accept(apply(operator, type.kind() == Kind.REAL, FloatBits.decode(a), FloatBits.decode(b)));
            }
        }
        return Domain.anyFloat(type).withBounds(extremes.getMin(), extremes.getMax());
    }

    private static long apply(Operator operator, boolean single, double a, double b) {
        double result = switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
        return FloatBits.encode(single ? (float) result : result);
    }

    @Override
    protected void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        switch (operator) {
            case ADD -> {
                for (int i = 0; i < count; i++) {
                    out[i] = FloatBits.encode(FloatBits.decode(left[i]) + FloatBits.decode(right[i]));
                }
            }
            case SUBTRACT -> {
                for (int i = 0; i < count; i++) {
                    out[i] = FloatBits.encode(FloatBits.decode(left[i]) - FloatBits.decode(right[i]));
                }
            }
            case MULTIPLY -> {
                for (int i = 0; i < count; i++) {
                    out[i] = FloatBits.encode(FloatBits.decode(left[i]) * FloatBits.decode(right[i]));
                }
            }
            case DIVIDE -> divideAll(left, right, nulls, count, out);
        }
        for (int i = 0; single && i < count; i++) {
            out[i] = FloatBits.encode((float) FloatBits.decode(out[i]));
        }
    }

    private static void divideAll(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            double divisor = FloatBits.decode(right[i]);
            if (divisor == 0 && (nulls == null || !nulls[i])) {
                throw DeclinedException.dataError("a division by zero");
            }
            out[i] = FloatBits.encode(FloatBits.decode(left[i]) / divisor);
        }
    }
}
