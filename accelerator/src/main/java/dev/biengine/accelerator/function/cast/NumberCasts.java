package dev.biengine.accelerator.function.cast;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.number.Rounding;
import dev.biengine.accelerator.function.number.WideDecimals;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.WideLayout;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Conversions to numbers from other numbers. Each method returns null or throws {@link ArithmeticException} if it has no kernel. */
final class NumberCasts {
    /** Below this a double tells all longs apart. */
    private static final long EXACT_DOUBLES = 1L << 53;

    /** Every long is below 10 to this power, and every wide decimal below the next. */
    private static final int LONG_DIGITS = 19;

    private static final int WIDE_DIGITS = 39;

    private NumberCasts() {}

    /** Keeps a number's own scale. */
    static @Nullable Expression convert(Call call) {
        ValueType type = call.type();
        Expression operand = call.operand(0);
        Domain domain = operand.domain();
        Kind from = call.kind(0);
        if ((from == Kind.DECIMAL && type.kind() == from)
                || (from.isFloatingPoint() && (type.kind() == Kind.DOUBLE || type.kind() == from))) {
            return Retyped.of(operand, type);
        }
        if (domain.codec() instanceof Codec.FloatBits && from != Kind.REAL) {
            return type.kind() == Kind.DOUBLE || type.kind() == Kind.DECFLOAT ? Retyped.of(operand, type) : null;
        }
        if (domain.isWide()) {
            return type.kind() == Kind.DECFLOAT
                    ? WideDecimals.of(operand, type, domain.scale(), call.resources())
                    : null;
        }
        Expression number = Tags.numberOf(operand);
        Call.require(number.domain().isScaled());
        boolean whole = from == Kind.INTEGER || from == Kind.BOOLEAN;
        return switch (type.kind()) {
            case INTEGER -> whole ? within(Domain.anyInteger(type), operand, call) : null;
            case DECIMAL -> whole ? Retyped.of(operand, type) : null;
            case DECFLOAT -> from.isExactNumber() || from == Kind.DOUBLE ? Retyped.of(number, type) : null;
            case DOUBLE -> from.isExactNumber() ? toDouble(number, call) : null;
            default -> null;
        };
    }

    static @Nullable Expression cast(Call call) {
        ValueType type = call.type();
        Expression number = Tags.numberOf(call.operand(0));
        Kind from = call.kind(0);
        if (type.kind() == Kind.INTEGER && from.isInterval()) {
            return IntervalCasts.toWhole(call);
        }
        if (type.kind() == Kind.REAL && (from == Kind.DOUBLE || from == Kind.INTEGER)) {
            Call.require(from == Kind.DOUBLE || number.domain().magnitude() < (double) EXACT_DOUBLES);
            return call.forEachRow(
                    Domain.anyFloat(type),
                    List.of(ToDouble.of(number, type)),
                    (row, bits) -> FloatBits.encode((float) FloatBits.decode(bits)));
        }
        if (type.kind().isFloatingPoint() || from == Kind.BOOLEAN) {
            return type.kind() == Kind.DOUBLE || type.kind() == Kind.INTEGER ? convert(call) : null;
        }
        Call.require(from.isExactNumber() || from == Kind.DOUBLE);
        if (type.kind() == Kind.DECFLOAT) {
            return number.domain().isScaled() ? withinPrecision(number, call, false) : null;
        }
        if (type.kind() == Kind.INTEGER && from == Kind.DOUBLE) {
            return wholeOfDouble(number, call);
        }
        if (type.kind() == Kind.INTEGER && number.domain().isWide()) {
            Domain any = Domain.anyInteger(type);
            Expression whole =
                    WideDecimals.round(number, number.domain().type(), 0, RoundingMode.HALF_UP, call.resources());
            return call.forEachRow(any, List.of(whole), (row, span) -> {
                long low = WideLayout.low(row.bytes(), Arena.start(span));
                return WideLayout.fitsInLong(row.bytes(), Arena.start(span)) && low > any.min() && low < any.max()
                        ? low
                        : row.toHost();
            });
        }
        if (type.kind() == Kind.DECIMAL
                && from != Kind.DOUBLE
                && (number.domain().isWide() || !fitsAt(number.domain(), type.scale()))) {
            return toWide(number, call);
        }
        Expression scaled = number.domain().isScaled()
                ? number
                : Rounding.ofUnscaled(number, type.scale(), RoundingMode.HALF_UP, call.site());
        if (scaled == null) {
            return null;
        }
        Expression rounded = Rounding.toScale(scaled, type.scale(), RoundingMode.HALF_UP);
        return type.kind() == Kind.INTEGER
                ? within(Domain.anyInteger(type), rounded, call)
                : withinPrecision(rounded, call, true);
    }

    private static boolean fitsAt(Domain number, int scale) {
        return !number.isScaled()
                || (scale <= PowersOfTen.MAX_EXPONENT
                        && number.magnitude() * Math.pow(10, scale - number.scale()) < 0x1p62);
    }

    private static Expression toWide(Expression number, Call call) {
        ValueType type = call.type();
        Expression wide = WideDecimals.round(number, type, type.scale(), RoundingMode.HALF_UP, call.resources());
        if (type.precision() >= WIDE_DIGITS) {
            return wide;
        }
        BigInteger limit = BigInteger.TEN.pow((int) type.precision());
        byte[] low = Words.padded(WideLayout.bytesOf(limit.negate()));
        byte[] high = Words.padded(WideLayout.bytesOf(limit));
        boolean narrow = type.precision() < LONG_DIGITS && type.scale() <= PowersOfTen.MAX_EXPONENT;
        Domain result = narrow
                ? new Domain(type, new Codec.Scaled(type.scale()), -limit.longValue(), limit.longValue(), true)
                : wide.domain();
        return call.forEachRow(result, List.of(wide), (row, span) -> {
            int at = Arena.start(span);
            if (Words.compare(row.bytes(), at, Arena.end(span), low, 0, WideLayout.BYTES) <= 0
                    || Words.compare(row.bytes(), at, Arena.end(span), high, 0, WideLayout.BYTES) >= 0) {
                return row.toHost();
            }
            return narrow ? WideLayout.low(row.bytes(), at) : span;
        });
    }

    /** The host rounds a double's halves upwards, which is away from zero only for positive ones. */
    private static @Nullable Expression wholeOfDouble(Expression number, Call call) {
        Domain any = Domain.anyInteger(call.type());
        if (number.domain().isScaled()) {
            long unit = PowersOfTen.of(number.domain().scale());
            Expression whole = Quotient.of(Linear.of(number, 1, unit / 2), unit, RoundingMode.FLOOR);
            return within(any, Retyped.of(whole, call.type(), Codec.WHOLE), call);
        }
        double bound = FloatArithmetic.magnitude(number.domain());
        double limit = Math.min((double) any.max(), 0x1p62) - 1;
        Domain result = bound < limit ? any.withBounds(-(long) bound - 1, (long) bound + 1) : any;
        return call.forEachRow(
                result,
                List.of(number),
                (row, bits) ->
                        Math.abs(FloatBits.decode(bits)) < limit ? Math.round(FloatBits.decode(bits)) : row.toHost());
    }

    /** A short decimal stays one, so that a sum of such doubles is still cheap and exact. */
    private static Expression toDouble(Expression number, Call call) {
        Domain domain = number.domain();
        if (domain.magnitude() < Values.SHORT_DECIMAL_LIMIT) {
            return Retyped.of(number, call.type());
        }
        if (domain.scale() == 0 || domain.magnitude() < (double) EXACT_DOUBLES) {
            return ToDouble.of(number, call.type());
        }
        double unitsPerOne = (double) PowersOfTen.of(domain.scale());
        return call.forEachRow(
                Domain.anyFloat(call.type()),
                List.of(number),
                (row, units) -> units > -EXACT_DOUBLES && units < EXACT_DOUBLES
                        ? FloatBits.encode((double) units / unitsPerOne)
                        : row.toHost());
    }

    /** Beyond its precision a DECIMAL fails, and a DECFLOAT is rounded. */
    private static @Nullable Expression withinPrecision(Expression number, Call call, boolean fails) {
        ValueType type = call.type();
        Domain domain = number.domain();
        if (type.precision() >= LONG_DIGITS) {
            return Retyped.of(number, type);
        }
        long most = PowersOfTen.of((int) type.precision()) - 1;
        return fails || (domain.min() >= -most && domain.max() <= most)
                ? within(domain.as(type, domain.codec()).withBounds(-most, most), number, call)
                : null;
    }

    /** The same longs, with the host's error beyond some bounds. */
    static Expression within(Domain allowed, Expression number, Call call) {
        Domain domain = number.domain();
        long min = Math.max(domain.min(), allowed.min());
        long max = Math.min(domain.max(), allowed.max());
        if (min == domain.min() && max == domain.max()) {
            return Retyped.of(number, call.type());
        }
        Call.require(min <= max);
        return call.forEachRow(
                allowed.withBounds(min, max),
                List.of(number),
                (row, value) -> value < min || value > max ? row.toHost() : value);
    }
}
