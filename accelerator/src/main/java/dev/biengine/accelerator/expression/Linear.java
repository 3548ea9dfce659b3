package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;

/** {@code operand * factor + addend}: arithmetic with a constant, rescaling and negation. */
public final class Linear extends UnaryKernel implements Monotonic {
    private final long factor;
    private final long addend;

    private Linear(Domain domain, Expression operand, long factor, long addend) {
        super(domain, operand);
        this.factor = factor;
        this.addend = addend;
    }

    /**
     * The result keeps the operand's type and codec.
     *
     * @throws ArithmeticException if some value of the operand's domain would overflow
     */
    public static Expression of(Expression operand, long factor, long addend) {
        if ((factor == 1 && addend == 0) || Constant.isNull(operand)) {
            return operand;
        }
        Domain domain = operand.domain();
        long first = Math.addExact(Math.multiplyExact(domain.min(), factor), addend);
        long last = Math.addExact(Math.multiplyExact(domain.max(), factor), addend);
        if (operand instanceof Constant) {
            return Constant.of(domain.type(), domain.codec(), first);
        }
        Domain result = domain.withBounds(Math.min(first, last), Math.max(first, last));
        // Wrapping in the combined terms is harmless, since the result is known to fit.
        return operand.source() instanceof Linear inner
                ? new Linear(result, inner.operand, inner.factor * factor, inner.addend * factor + addend)
                : new Linear(result, operand, factor, addend);
    }

    /** Reverses the order of any longs. */
    public static Expression complement(Expression operand) {
        Domain domain = operand.domain();
        return new Linear(Domain.ofNumbers(~domain.max(), ~domain.min(), false), operand, -1, -1);
    }

    public long factor() {
        return factor;
    }

    public long addend() {
        return addend;
    }

    /** A bound on the operand, its multiple and the addend. */
    public double termMagnitude() {
        return operand.domain().magnitude() * Math.max(1, Math.abs((double) factor)) + Math.abs((double) addend);
    }

    @Override
    public long apply(long value) {
        return value * factor + addend;
    }

    /** Combined terms may wrap for longs that the operand's bounds allow, and the result's rule out. */
    @Override
    public boolean keepsOrder() {
        return termMagnitude() < 0x1p63;
    }

    /** The same function of another operand with the same domain. */
    public Expression appliedTo(Expression other) {
        return new Linear(domain(), other, factor, addend);
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        if (factor == 1) {
            add(in, addend, count, out);
        } else if (factor == -1) {
            subtractFrom(in, addend, count, out);
        } else {
            multiplyAndAdd(in, factor, addend, count, out);
        }
    }

    private static void add(long[] in, long addend, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[i] + addend;
        }
    }

    private static void subtractFrom(long[] in, long minuend, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = minuend - in[i];
        }
    }

    private static void multiplyAndAdd(long[] in, long factor, long addend, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = in[i] * factor + addend;
        }
    }
}
