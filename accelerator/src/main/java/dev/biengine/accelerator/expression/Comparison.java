package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import org.jspecify.annotations.Nullable;

/** Compares two vectors of longs. The other comparisons are these two, swapped or negated. */
public final class Comparison extends BinaryKernel {
    private final boolean equality;

    private Comparison(boolean equality, Expression left, Expression right) {
        super(Domain.ofBooleans(true), left, right);
        this.equality = equality;
    }

    public static Expression equal(Expression left, Expression right) {
        return new Comparison(true, left, right);
    }

    public static Expression less(Expression left, Expression right) {
        return new Comparison(false, left, right);
    }

    /** 1 if {@code a < b}, otherwise 0, with no branch to mispredict. */
    public static long isLess(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
    }

    @Override
    protected void compute(long[] left, long[] right, boolean @Nullable [] nulls, int count, long[] out) {
        if (equality) {
            equalAll(left, right, count, out);
        } else {
            lessAll(left, right, count, out);
        }
    }

    private static void equalAll(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            long difference = left[i] ^ right[i];
            out[i] = ((difference - 1) & ~difference) >>> 63;
        }
    }

    private static void lessAll(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = isLess(left[i], right[i]);
        }
    }
}
