package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Division by a positive constant. The result keeps the operand's type and codec. */
public final class Quotient extends UnaryKernel implements Monotonic {

    private final long divisor;
    private final RoundingMode rounding;
    private final @Nullable Divisor fast;

    private Quotient(Domain domain, Expression operand, long divisor, RoundingMode rounding) {
        super(domain, operand);
        this.divisor = divisor;
        this.rounding = rounding;
        long limit = Divisor.DIVIDEND_LIMIT / 2;
        fast = operand.domain().min() > -limit && operand.domain().max() < limit && divisor < limit
                ? Divisor.of(divisor)
                : null;
    }

    /** The mode is FLOOR, CEILING, DOWN or HALF_UP. */
    public static Expression of(Expression operand, long divisor, RoundingMode rounding) {
        if (divisor == 1) {
            return operand;
        }
        if (operand instanceof Constant constant && rounding != RoundingMode.CEILING) {
            long quotient = divide(constant.encoded(), divisor, rounding);
            return Constant.like(operand.domain().withBounds(quotient, quotient));
        }
        if (operand.source() instanceof Linear multiple
                && multiple.keepsOrder()
                && multiple.factor() % divisor == 0
                && multiple.addend() % divisor == 0) {
            Expression exact = Linear.of(multiple.operand(), multiple.factor() / divisor, multiple.addend() / divisor);
            return Retyped.of(
                    exact,
                    operand.domain()
                            .withBounds(exact.domain().min(), exact.domain().max()));
        }
        if (rounding == RoundingMode.CEILING) {
            return of(Linear.of(operand, 1, divisor - 1), divisor, RoundingMode.FLOOR);
        }
        Domain domain = operand.domain();
        long min = divide(domain.min(), divisor, rounding);
        long max = divide(domain.max(), divisor, rounding);
        return new Quotient(domain.withBounds(min, max), operand, divisor, rounding);
    }

    /** What is left of the operand after such a division. The mode is FLOOR or DOWN. */
    public static Expression remainder(Expression operand, long divisor, RoundingMode rounding) {
        Domain domain = operand.domain();
        Expression quotient = of(operand, divisor, rounding);
        if (quotient.domain().width() == 1) {
            return Linear.of(operand, 1, Math.multiplyExact(quotient.domain().min(), -divisor));
        }
        long min = rounding == RoundingMode.DOWN && domain.min() < 0 ? 1 - divisor : 0;
        return Retyped.of(
                Arithmetic.subtract(operand, Linear.of(quotient, divisor, 0)), domain.withBounds(min, divisor - 1));
    }

    @Override
    public long apply(long value) {
        return divide(value, divisor, rounding);
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        long half = rounding == RoundingMode.HALF_UP ? divisor / 2 : 0;
        if (fast == null) {
            for (int i = 0; i < count; i++) {
                out[i] = divide(in[i], divisor, rounding);
            }
        } else if (operand.domain().min() >= 0) {
            for (int i = 0; i < count; i++) {
                out[i] = fast.divide(in[i] + half);
            }
        } else {
            long extraIfNegative = rounding == RoundingMode.FLOOR ? divisor - 1 : 0;
            for (int i = 0; i < count; i++) {
                long sign = in[i] >> 63;
                out[i] = (fast.divide((in[i] ^ sign) - sign + half + (extraIfNegative & sign)) ^ sign) - sign;
            }
        }
    }

    private static long divide(long value, long divisor, RoundingMode rounding) {
        long quotient = value / divisor;
        long remainder = value - quotient * divisor;
        if (rounding != RoundingMode.HALF_UP) {
            return rounding == RoundingMode.DOWN ? quotient : quotient + (remainder >> 63);
        }
        return quotient + (Math.abs(remainder) >= divisor - Math.abs(remainder) ? Long.signum(value) : 0);
    }
}
