package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import org.jspecify.annotations.Nullable;

/** Division by a positive constant. The result keeps the operand's type and codec. */
public final class Quotient extends UnaryKernel {
    /** How to round. */
    public enum Rounding {
        FLOOR,
        /** Towards zero. */
        DOWN,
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
        fast = operand.domain().min() > -limit && operand.domain().max() < limit && divisor < limit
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
        long half = rounding == Rounding.HALF_UP ? divisor / 2 : 0;
        if (fast == null) {
            for (int i = 0; i < count; i++) {
                out[i] = divide(in[i], divisor, rounding);
            }
        } else if (operand.domain().min() >= 0) {
            for (int i = 0; i < count; i++) {
                out[i] = fast.divide(in[i] + half);
            }
        } else {
            long extraIfNegative = rounding == Rounding.FLOOR ? divisor - 1 : 0;
            for (int i = 0; i < count; i++) {
                long sign = in[i] >> 63;
                out[i] = (fast.divide((in[i] ^ sign) - sign + half + (extraIfNegative & sign)) ^ sign) - sign;
            }
        }
    }

    private static long divide(long value, long divisor, Rounding rounding) {
        long quotient = value / divisor;
        long remainder = value - quotient * divisor;
        if (rounding != Rounding.HALF_UP) {
            return rounding == Rounding.DOWN ? quotient : quotient + (remainder >> 63);
        }
        return quotient + (Math.abs(remainder) >= divisor - Math.abs(remainder) ? Long.signum(value) : 0);
    }
}
