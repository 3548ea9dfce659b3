package dev.biengine.accelerator.function.number;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.ConstantBytes;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.expression.Unrepresentable;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.WideLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/**
 * Kernels for exact numbers that no long holds, in a {@link WideLayout}. A result that needs more than 128 bits is
 * {@link Unrepresentable}. Each method throws {@link ArithmeticException} if it has no kernel.
 */
public final class WideDecimals {
    private static final int MAX_SCALE = 60;
    private static final int DIGITS_PER_STEP = 9;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private WideDecimals() {}

    /** The scale of a number that can be wide. */
    public static int scaleOf(Expression number) {
        Domain domain = number.domain();
        Call.require(domain.type().kind().isExactNumber());
        if (number instanceof Constant constant && !constant.isNull() && !domain.isScaled()) {
            int scale =
                    domain.type().toDecimal(requireNonNull(constant.value())).scale();
            Call.require(scale >= 0 || domain.type().kind() == Kind.DECFLOAT);
            return Math.max(0, scale);
        }
        Call.require(domain.isScaled() || domain.isWide());
        return domain.scale();
    }

    /** The same number in units of {@code 10^-scale}, which must not be coarser than its own. */
    public static Expression of(Expression number, ValueType type, int scale, Resources resources) {
        int ownScale = scaleOf(number);
        Domain result = domain(type, scale, resources);
        if (number instanceof Constant constant && !constant.isNull()) {
            BigDecimal value = number.domain().isScaled()
                    ? BigDecimal.valueOf(constant.encoded(), ownScale)
                    : number.domain().type().toDecimal(requireNonNull(constant.value()));
            Call.require((long) scale - value.scale() < MAX_SCALE);
            return constant(result, value.setScale(scale).unscaledValue());
        }
        if (number.domain().isScaled() && scale - ownScale <= PowersOfTen.MAX_EXPONENT) {
            long factor = PowersOfTen.of(scale - ownScale);
            return kernel(
                    result,
                    List.of(number),
                    (row, units) -> put(row.arena(), Math.multiplyHigh(units, factor), units * factor));
        }
        Expression wide = number.domain().isWide()
                ? ByteValues.of(number)
                : kernel(result, List.of(number), (row, units) -> put(row.arena(), units >> 63, units));
        return scale == ownScale
                ? Retyped.of(wide, result.withNullable(number.domain().nullable()))
                : kernel(
                        result,
                        List.of(wide, constant(result, BigInteger.TEN.pow(scale - ownScale))),
                        WideDecimals::multiply);
    }

    static Expression binary(
            NumberFunction operation, ValueType type, Expression left, Expression right, Resources resources) {
        if (operation == NumberFunction.MULTIPLY) {
            return kernel(
                    domain(type, scaleOf(left) + scaleOf(right), resources),
                    List.of(of(left, type, scaleOf(left), resources), of(right, type, scaleOf(right), resources)),
                    WideDecimals::multiply);
        }
        int scale = Math.max(scaleOf(left), scaleOf(right));
        boolean adds = operation == NumberFunction.ADD;
        return kernel(
                domain(type, scale, resources),
                List.of(of(left, type, scale, resources), of(right, type, scale, resources)),
                (row, first) -> sum(row, first, adds));
    }

    /** With this many digits after the point. The mode is HALF_UP, FLOOR, CEILING or DOWN. */
    public static Expression round(
            Expression number, ValueType type, int scale, RoundingMode mode, Resources resources) {
        int dropped = scaleOf(number) - scale;
        if (dropped <= 0) {
            return of(number, type, scale, resources);
        }
        Call.require(scale >= 0);
        return kernel(
                domain(type, scale, resources),
                List.of(ByteValues.of(number)),
                (row, span) -> round(row, span, dropped, mode));
    }

    /** Doubles that are at most four roundings from the numbers. */
    public static Expression approximately(Expression number) {
        double unitsPerOne = Double.parseDouble("1e" + scaleOf(number));
        double bound = 0x1p128 / unitsPerOne;
        Domain result =
                Domain.anyFloat(number.domain().type()).withBounds(FloatBits.encode(-bound), FloatBits.encode(bound));
        return kernel(
                result,
                List.of(ByteValues.of(number)),
                (row, span) -> FloatBits.encode(approximately(
                                WideLayout.high(row.bytes(), Arena.start(span)),
                                WideLayout.low(row.bytes(), Arena.start(span)))
                        / unitsPerOne));
    }

    private static double approximately(long high, long low) {
        return ((double) high + (double) (low >>> 63)) * 0x1p64 + (double) low;
    }

    private static Domain domain(ValueType type, int scale, Resources resources) {
        resources.takeAChance();
        Call.require(scale <= MAX_SCALE && (type.kind() == Kind.DECIMAL || type.kind() == Kind.DECFLOAT));
        return Domain.ofBytes(type, new WideLayout(type, scale), true);
    }

    private static Expression constant(Domain domain, BigInteger units) {
        return new ConstantBytes(domain, WideLayout.bytesOf(units));
    }

    private static Expression kernel(Domain result, List<Expression> inputs, RowFunction function) {
        return new RowCall(
                new RowCall.Kernel(result, true, () -> function),
                inputs,
                HostFunction.NONE,
                List.of(),
                Constant.of(true));
    }

    private static long put(Arena arena, long high, long low) {
        WideLayout.put(arena.room(WideLayout.BYTES), arena.size(), high, low);
        return arena.commit(arena.size() + WideLayout.BYTES);
    }

    private static long sum(Row row, long first, boolean adds) {
        byte[] bytes = row.bytes();
        long flip = adds ? 0 : -1;
        long leftHigh = WideLayout.high(bytes, Arena.start(first));
        long leftLow = WideLayout.low(bytes, Arena.start(first));
        long rightHigh = WideLayout.high(bytes, Arena.start(row.get(1))) ^ flip;
        long rightLow = WideLayout.low(bytes, Arena.start(row.get(1))) ^ flip;
        long low = leftLow + rightLow - flip;
        long high = leftHigh + rightHigh + (((leftLow & rightLow) | ((leftLow | rightLow) & ~low)) >>> 63);
        if (((leftHigh ^ high) & (rightHigh ^ high)) < 0) {
            throw new Unrepresentable();
        }
        return put(row.arena(), high, low);
    }

    private static long multiply(Row row, long first) {
        byte[] bytes = row.bytes();
        long leftHigh = WideLayout.high(bytes, Arena.start(first));
        long leftLow = WideLayout.low(bytes, Arena.start(first));
        long rightHigh = WideLayout.high(bytes, Arena.start(row.get(1)));
        long rightLow = WideLayout.low(bytes, Arena.start(row.get(1)));
        // With signed low words, the high ones are zero for whatever fits a long.
        long leftRest = leftHigh + (leftLow >>> 63);
        long rightRest = rightHigh + (rightLow >>> 63);
        if ((leftRest | rightRest) != 0
                && Math.abs(approximately(leftHigh, leftLow) * approximately(rightHigh, rightLow)) > 0x1.ep126) {
            throw new Unrepresentable();
        }
        return put(
                row.arena(),
                Math.multiplyHigh(leftLow, rightLow) + leftRest * rightLow + leftLow * rightRest,
                leftLow * rightLow);
    }

    /** Divides the absolute value, a few digits at a time, in words of 32 bits. */
    private static long round(Row row, long span, int digits, RoundingMode mode) {
        long high = WideLayout.high(row.bytes(), Arena.start(span));
        long low = WideLayout.low(row.bytes(), Arena.start(span));
        long sign = high >> 63;
        high = (high ^ sign) + (low == 0 ? -sign : 0);
        low = (low ^ sign) - sign;
        boolean inexact = false;
        boolean halfOrMore = false;
        for (int left = digits; left > 0; left -= DIGITS_PER_STEP) {
            long divisor = PowersOfTen.of(Math.min(left, DIGITS_PER_STEP));
            long upper = Long.remainderUnsigned(high, divisor) << Integer.SIZE | low >>> Integer.SIZE;
            long lower = (upper % divisor) << Integer.SIZE | (low & LOW_HALF);
            high = Long.divideUnsigned(high, divisor);
            low = (upper / divisor) << Integer.SIZE | (lower / divisor);
            inexact |= lower % divisor != 0;
            halfOrMore = 2 * (lower % divisor) >= divisor;
        }
        boolean away = mode == RoundingMode.HALF_UP
                ? halfOrMore
                : inexact && mode == (sign < 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
        if (away && ++low == 0) {
            high++;
        }
        return put(row.arena(), (high ^ sign) + (low == 0 ? -sign : 0), (low ^ sign) - sign);
    }
}
