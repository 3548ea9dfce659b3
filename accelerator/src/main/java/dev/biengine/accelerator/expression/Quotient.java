package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import org.jspecify.annotations.Nullable;

/** Division by a positive constant. The result keeps the operand's type and codec. */
public final class Quotient extends UnaryKernel {
    /** How to round. */
    public enum Rounding {
        FLOOR,
        /** To the nearest, and a half away from zero. */
        HALF_UP
    }

    private final long divisor;
    private final Rounding rounding;
    private final @Nullable Divisor fast;

    private Quotient(Domain domain, Expression operand, long divisor, Rounding rounding) {
        super(domain, operand);
        this.divisor = divisor;
        this.rounding = rounding;
        long limit = Divisor.DIVIDEND_LIMIT / 2;
        fast = operand.domain().min() >= 0 && operand.domain().max() < limit && divisor < limit
                ? Divisor.of(divisor)
                : null;
    }

    public static Expression of(Expression operand, long divisor, Rounding rounding) {
        if (divisor == 1) {
            return operand;
        }
        Domain domain = operand.domain();
        long min = divide(domain.min(), divisor, rounding);
        long max = divide(domain.max(), divisor, rounding);
        return new Quotient(domain.withBounds(min, max), operand, divisor, rounding);
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        if (fast != null) {
            long half = rounding == Rounding.FLOOR ? 0 : divisor / 2;
            for (int i = 0; i < count; i++) {
                out[i] = fast.divide(in[i] + half);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = divide(in[i], divisor, rounding);
        }
    }

    private static long divide(long value, long divisor, Rounding rounding) {
        long quotient = value / divisor;
        long remainder = value - quotient * divisor;
        if (rounding == Rounding.FLOOR) {
            return quotient + (remainder >> 63);
        }
        return quotient + (Math.abs(remainder) >= divisor - Math.abs(remainder) ? Long.signum(value) : 0);
    }
}
