package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Domain;
import org.jspecify.annotations.Nullable;

/** Arithmetic on longs that can fail: by dividing by zero, or by leaving the bounds of its domain. */
public final class CheckedArithmetic extends BinaryKernel {
    /** What to compute. */
    public enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        /** Rounds towards zero. */
        DIVIDE,
        /** Rounds to the nearest, and a half towards zero. */
        DIVIDE_HALF_DOWN,
        REMAINDER
    }

    private final Operator operator;

    public CheckedArithmetic(Operator operator, Domain domain, Expression left, Expression right) {
        super(domain, left, right);
        this.operator = operator;
    }

    @Override
    protected void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        long min = domain().min();
        long max = domain().max();
        try {
            for (int i = 0; i < count; i++) {
                if (nulls == null || !nulls[i]) {
                    long result = apply(left[i], right[i]);
                    if (result < min || result > max) {
                        throw new ArithmeticException();
                    }
                    out[i] = result;
                }
            }
        } catch (ArithmeticException e) {
            throw DeclinedException.dataError("an overflow or a division by zero");
        }
    }

    private long apply(long left, long right) {
        return switch (operator) {
            case ADD -> Math.addExact(left, right);
            case SUBTRACT -> Math.subtractExact(left, right);
            case MULTIPLY -> Math.multiplyExact(left, right);
            case DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
            case DIVIDE_HALF_DOWN -> {
                long remainder = Math.abs(left % right);
                boolean overHalf = remainder > Math.absExact(right) - remainder;
                yield left / right + (overHalf ? (long) Long.signum(left) * Long.signum(right) : 0);
            }
            case REMAINDER -> left % right;
        };
    }
}
