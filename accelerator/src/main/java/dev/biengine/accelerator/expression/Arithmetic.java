package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import org.jspecify.annotations.Nullable;

/** Arithmetic on longs whose bounds prove that it cannot overflow. The result has the left operand's type and codec. */
public final class Arithmetic extends BinaryKernel {
    private enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        GREATEST
    }

    private final Operator operator;

    private Arithmetic(Operator operator, Expression left, Expression right, long min, long max) {
        super(left.domain().withBounds(min, max), left, right);
        this.operator = operator;
    }

    /** Throws {@link ArithmeticException} if overflow is possible, as do the others. */
    public static Expression add(Expression left, Expression right) {
        if (right instanceof Constant constant && !constant.isNull()) {
            return Linear.of(left, 1, constant.encoded());
        }
        if (left instanceof Constant constant && !constant.isNull()) {
            return like(left, Linear.of(right, 1, constant.encoded()));
        }
        Domain a = left.domain();
        Domain b = right.domain();
        return new Arithmetic(
                Operator.ADD, left, right, Math.addExact(a.min(), b.min()), Math.addExact(a.max(), b.max()));
    }

    public static Expression subtract(Expression left, Expression right) {
        if (left instanceof Constant || right instanceof Constant) {
            return add(left, Linear.of(right, -1, 0));
        }
        long min = Math.subtractExact(left.domain().min(), right.domain().max());
        long max = Math.subtractExact(left.domain().max(), right.domain().min());
        return new Arithmetic(Operator.SUBTRACT, left, right, min, max);
    }

    public static Expression multiply(Expression left, Expression right) {
        if (right instanceof Constant constant && !constant.isNull()) {
            return Linear.of(left, constant.encoded(), 0);
        }
        if (left instanceof Constant constant && !constant.isNull()) {
            return like(left, Linear.of(right, constant.encoded(), 0));
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (long a : new long[] {left.domain().min(), left.domain().max()}) {
            for (long b : new long[] {right.domain().min(), right.domain().max()}) {
                min = Math.min(min, Math.multiplyExact(a, b));
                max = Math.max(max, a * b);
            }
        }
        return new Arithmetic(Operator.MULTIPLY, left, right, min, max);
    }

    public static Expression greatest(Expression left, Expression right) {
        Domain a = left.domain();
        Domain b = right.domain();
        if (!b.nullable() && a.min() >= b.max()) {
            return left;
        }
        if (!a.nullable() && b.min() >= a.max()) {
            return like(left, right);
        }
        return new Arithmetic(Operator.GREATEST, left, right, Math.max(a.min(), b.min()), Math.max(a.max(), b.max()));
    }

    private static Expression like(Expression model, Expression result) {
        return Retyped.of(result, model.domain().type(), model.domain().codec());
    }

    @Override
    protected void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        switch (operator) {
            case ADD -> addAll(left, right, count, out);
            case SUBTRACT -> subtractAll(left, right, count, out);
            case MULTIPLY -> multiplyAll(left, right, count, out);
            case GREATEST -> greatestOfAll(left, right, count, out);
        }
    }

    private static void addAll(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = left[i] + right[i];
        }
    }

    private static void subtractAll(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = left[i] - right[i];
        }
    }

    private static void multiplyAll(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = left[i] * right[i];
        }
    }

    private static void greatestOfAll(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Math.max(left[i], right[i]);
        }
    }
}
