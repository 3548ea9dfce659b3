package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Kernels for conversions between types. Each method returns null or throws {@link ArithmeticException} if longs cannot
 * give exactly the host's result.
 */
final class Conversions {
    private Conversions() {}

    /** An implicit conversion, which keeps a number's own scale. */
    static @Nullable Expression convert(ValueType type, Expression operand) {
        Domain domain = operand.domain();
        Kind from = domain.type().kind();
        if (from == Kind.DECIMAL && type.kind() == Kind.DECIMAL) {
            return Retyped.of(operand, type);
        }
        if (from.isFloatingPoint() && (type.kind() == Kind.DOUBLE || type.kind() == from)) {
            return Retyped.of(operand, type);
        }
        if (domain.codec() instanceof Codec.FloatBits && from != Kind.REAL) {
            return type.kind() == Kind.DOUBLE || type.kind() == Kind.DECFLOAT ? Retyped.of(operand, type) : null;
        }
        Expression number = MixedScales.numberOf(operand);
        if (!number.domain().isScaled()) {
            return null;
        }
        boolean whole = from == Kind.INTEGER || from == Kind.BOOLEAN;
        return switch (type.kind()) {
            case BOOLEAN -> from == Kind.BOOLEAN ? Retyped.of(operand, type) : null;
            case INTEGER -> whole ? Numbers.inRange(type, operand) : null;
            case DECIMAL -> whole ? Retyped.of(operand, type) : null;
            case DECFLOAT -> from.isExactNumber() || from == Kind.DOUBLE ? Retyped.of(number, type) : null;
            case DOUBLE -> from.isExactNumber() ? toDouble(type, number) : null;
            case DATE, TIME, TIMESTAMP -> Times.convert(type, operand);
            case REAL, TEXT, OTHER -> null;
        };
    }

    /** CAST, which also rounds to the type's scale and checks its precision. */
    static @Nullable Expression cast(ValueType type, Expression operand, Site site) {
        Expression number = MixedScales.numberOf(operand);
        if (type.kind() == Kind.INTEGER && number.domain().type().kind() == Kind.DOUBLE) {
            return wholeOfDouble(type, number, site);
        }
        if (!number.domain().isScaled() && (type.kind() == Kind.DECIMAL || type.kind() == Kind.INTEGER)) {
            Expression rounded = Rounding.ofUnscaled(number, type.scale(), RoundingMode.HALF_UP, site);
            return rounded == null ? null : cast(type, rounded, site);
        }
        Domain domain = number.domain();
        Kind from = domain.type().kind();
        boolean decimal = domain.isScaled() && (from.isExactNumber() || from == Kind.DOUBLE);
        return switch (type.kind()) {
            case INTEGER -> decimal ? Numbers.inRange(type, round(number, 0)) : null;
            case DECIMAL -> decimal ? withinPrecision(type, round(number, type.scale())) : null;
            case DECFLOAT -> decimal ? withinPrecision(type, number) : null;
            case TIME, TIMESTAMP -> domain.scale() <= type.scale() ? convert(type, operand) : null;
            case BOOLEAN, DOUBLE, DATE -> convert(type, operand);
            case REAL, TEXT, OTHER -> null;
        };
    }

    /** The host rounds a double's halves upwards, which is away from zero only for positive ones. */
    private static @Nullable Expression wholeOfDouble(ValueType type, Expression number, Site site) {
        if (number.domain().min() < 0) {
            return null;
        }
        Expression whole = number.domain().isScaled()
                ? round(number, 0)
                : Rounding.ofUnscaled(number, 0, RoundingMode.HALF_UP, site);
        return whole == null ? null : Numbers.inRange(type, whole);
    }

    /** A short decimal stays one, so that a sum of such doubles is still cheap and exact. */
    private static Expression toDouble(ValueType type, Expression number) {
        return number.domain().magnitude() < Values.SHORT_DECIMAL_LIMIT
                ? Retyped.of(number, type)
                : ToDouble.of(number, type);
    }

    private static Expression round(Expression number, int scale) {
        return Rounding.toScale(number, scale, RoundingMode.HALF_UP);
    }

    private static @Nullable Expression withinPrecision(ValueType type, Expression number) {
        Domain domain = number.domain();
        if (type.precision() <= PowersOfTen.MAX_EXPONENT) {
            long limit = PowersOfTen.of((int) type.precision());
            if (domain.min() <= -limit || domain.max() >= limit) {
                return null;
            }
        }
        return Retyped.of(number, type);
    }
}
