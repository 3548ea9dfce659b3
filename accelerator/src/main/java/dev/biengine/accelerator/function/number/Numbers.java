package dev.biengine.accelerator.function.number;

import dev.biengine.accelerator.compile.Site;
import dev.biengine.accelerator.expression.Arithmetic;
import dev.biengine.accelerator.expression.CheckedArithmetic;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Divisor;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatSigns;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.expression.ToDouble;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Kernels for arithmetic. Each method returns null or throws {@link ArithmeticException} if longs cannot give exactly
 * the host's result.
 */
public final class Numbers {
    private Numbers() {}

    static @Nullable Expression binary(
            NumberFunction operation, ValueType type, Expression left, Expression right, Site site) {
        Expression result = kernel(operation, type, left, right, site);
        boolean divides = operation == NumberFunction.DIVIDE || operation == NumberFunction.REMAINDER;
        if (result == null || (divides ? right.domain().min() > 0 : !(result instanceof CheckedArithmetic))) {
            return result;
        }
        // COUNT and IS NULL skip a value that cannot be NULL, and would miss its overflow or division by zero.
        return Retyped.of(result, result.domain().withNullable(true));
    }

    private static @Nullable Expression kernel(
            NumberFunction operation, ValueType type, Expression left, Expression right, Site site) {
        if (type.kind().isFloatingPoint()) {
            Expression divisor = ToDouble.of(right, type);
            return new FloatArithmetic(
                    FloatArithmetic.Operator.valueOf(operation.name()),
                    type,
                    ToDouble.of(left, type),
                    operation == NumberFunction.DIVIDE ? site.guardedDivisor(divisor) : divisor);
        }
        boolean scaled = Tags.numberOf(left).domain().isScaled()
                && Tags.numberOf(right).domain().isScaled();
        if (type.kind() == Kind.INTEGER || !type.kind().isExactNumber()) {
            return scaled && type.kind() == Kind.INTEGER ? integers(operation, type, left, right, site) : null;
        }
        Expression narrow;
        try {
            narrow = scaled ? decimals(operation, type, left, right, site) : null;
        } catch (ArithmeticException mayOverflow) {
            narrow = null;
        }
        return narrow != null || operation == NumberFunction.DIVIDE
                ? narrow
                : WideDecimals.binary(
                        operation, type, left, right, site.pipeline().resources());
    }

    static @Nullable Expression negate(ValueType type, Expression operand, Resources resources) {
        if (operand.domain().isWide()) {
            return WideDecimals.binary(NumberFunction.MULTIPLY, type, operand, Constant.of(-1), resources);
        }
        if (operand.domain().codec() instanceof Codec.FloatBits) {
            return FloatSigns.negated(Retyped.of(operand, type));
        }
        return isScaledNumber(operand) && operand.domain().type().kind() == type.kind()
                ? inRange(type, Linear.of(operand, -1, 0))
                : null;
    }

    static @Nullable Expression absolute(ValueType type, Expression operand) {
        if (operand.domain().codec() instanceof Codec.FloatBits) {
            return FloatSigns.absolute(Retyped.of(operand, type));
        }
        if (!isScaledNumber(operand) || operand.domain().type().kind() != type.kind()) {
            return null;
        }
        Expression absolute = Arithmetic.greatest(operand, Linear.of(operand, -1, 0));
        Domain domain = absolute.domain();
        return inRange(type, Retyped.of(absolute, domain.withBounds(Math.max(0, domain.min()), domain.max())));
    }

    /** The same number in units of {@code 10^-scale}, which must not be coarser than its own. */
    public static Expression rescale(Expression number, int scale) {
        Domain domain = number.domain();
        Expression scaled = Linear.of(number, PowersOfTen.of(scale - domain.scale()), 0);
        return Retyped.of(scaled, domain.type(), new Codec.Scaled(scale));
    }

    /** The number as one of this type, if an integer type holds all its values. */
    public static @Nullable Expression inRange(ValueType type, Expression number) {
        Domain domain = number.domain();
        if (type.kind() == Kind.INTEGER) {
            Domain allowed = Domain.anyInteger(type);
            if (domain.min() < allowed.min() || domain.max() > allowed.max()) {
                return null;
            }
        }
        return Retyped.of(number, type);
    }

    private static boolean isScaledNumber(Expression operand) {
        Kind kind = operand.domain().type().kind();
        return operand.domain().isScaled() && (kind.isExactNumber() || kind.isFloatingPoint() || kind.isInterval());
    }

    private static Expression integers(
            NumberFunction operation, ValueType type, Expression left, Expression right, Site site) {
        Domain allowed = Domain.anyInteger(type);
        CheckedArithmetic.Operator checked = CheckedArithmetic.Operator.valueOf(operation.name());
        if (operation == NumberFunction.DIVIDE || operation == NumberFunction.REMAINDER) {
            Domain bounds = quotientBounds(operation, left.domain(), right.domain());
            if (right instanceof Constant divisor
                    && !divisor.isNull()
                    && divisor.encoded() > 0
                    && (left.domain().min() >= 0 || left.domain().magnitude() < (double) Divisor.DIVIDEND_LIMIT)) {
                Expression quotient = Quotient.of(left, divisor.encoded(), RoundingMode.DOWN);
                Expression result = operation == NumberFunction.DIVIDE
                        ? quotient
                        : Arithmetic.subtract(left, Linear.of(quotient, divisor.encoded(), 0));
                return Retyped.of(result, bounds.as(type, Codec.WHOLE));
            }
            Domain result =
                    allowed.withBounds(Math.max(allowed.min(), bounds.min()), Math.min(allowed.max(), bounds.max()));
            return new CheckedArithmetic(checked, result, site.guarded(left), right);
        }
        Expression unchecked;
        try {
            unchecked = inRange(type, exact(operation, left, right));
        } catch (ArithmeticException mayOverflow) {
            unchecked = null;
        }
        return unchecked != null ? unchecked : new CheckedArithmetic(checked, allowed, site.guarded(left), right);
    }

    private static @Nullable Expression decimals(
            NumberFunction operation, ValueType type, Expression left, Expression right, Site site) {
        Expression a = Tags.numberOf(left);
        Expression b = Tags.numberOf(right);
        if (operation == NumberFunction.DIVIDE) {
            Expression exact = b instanceof Constant divisor ? divideExactly(type, a, divisor) : null;
            return exact != null || type.kind() != Kind.DECIMAL ? exact : divideDecimals(type, a, b, site);
        }
        Expression number;
        Expression ownScale;
        if (operation == NumberFunction.MULTIPLY) {
            int scale = a.domain().scale() + b.domain().scale();
            if (scale > PowersOfTen.MAX_EXPONENT) {
                return null;
            }
            number = Retyped.of(Arithmetic.multiply(a, b), type, new Codec.Scaled(scale));
            ownScale = Arithmetic.add(MixedScales.scaleOf(left), MixedScales.scaleOf(right));
        } else {
            int scale = Math.max(a.domain().scale(), b.domain().scale());
            number = Retyped.of(exact(operation, rescale(a, scale), rescale(b, scale)), type);
            ownScale = Arithmetic.greatest(MixedScales.scaleOf(left), MixedScales.scaleOf(right));
        }
        return type.kind() == Kind.DECIMAL ? MixedScales.join(type, number, ownScale) : number;
    }

    /** Dividing by 2, 100 or the like never rounds, so the quotient needs few of the many digits that it prints with. */
    private static @Nullable Expression divideExactly(ValueType type, Expression dividend, Constant divisor) {
        if (divisor.isNull() || divisor.encoded() == 0) {
            return null;
        }
        BigDecimal number =
                BigDecimal.valueOf(divisor.encoded(), divisor.domain().scale());
        BigDecimal reciprocal =
                BigDecimal.ONE.divide(number, MathContext.DECIMAL64).stripTrailingZeros();
        reciprocal = reciprocal.setScale(Math.max(0, reciprocal.scale()));
        int scale = dividend.domain().scale() + reciprocal.scale();
        if (reciprocal.multiply(number).compareTo(BigDecimal.ONE) != 0 || scale > PowersOfTen.MAX_EXPONENT) {
            return null;
        }
        Expression quotient = Retyped.of(
                Linear.of(dividend, reciprocal.unscaledValue().longValueExact(), 0), type, new Codec.Scaled(scale));
        if (type.kind() == Kind.DECFLOAT) {
            return quotient.domain().magnitude() < Math.pow(10, type.precision() - 1.0) ? quotient : null;
        }
        return scale <= type.scale() ? MixedScales.join(type, quotient, Constant.of(type.scale())) : null;
    }

    private static @Nullable Expression divideDecimals(ValueType type, Expression a, Expression b, Site site) {
        if (type.scale() > PowersOfTen.MAX_EXPONENT) {
            return null;
        }
        Expression dividend = Linear.of(
                a, PowersOfTen.of(type.scale() + b.domain().scale() - a.domain().scale()), 0);
        if (b.domain().min() == Long.MIN_VALUE || dividend.domain().min() == Long.MIN_VALUE) {
            return null;
        }
        long bound = Math.max(
                Math.abs(dividend.domain().min()), Math.abs(dividend.domain().max()));
        Domain result = new Domain(type, new Codec.Scaled(type.scale()), -bound, bound, true);
        return new CheckedArithmetic(
                CheckedArithmetic.Operator.DIVIDE_HALF_DOWN, result, dividend, site.guardedDivisor(b));
    }

    private static Expression exact(NumberFunction operation, Expression left, Expression right) {
        return switch (operation) {
            case ADD -> Arithmetic.add(left, right);
            case SUBTRACT -> Arithmetic.subtract(left, right);
            default -> Arithmetic.multiply(left, right);
        };
    }

    private static Domain quotientBounds(NumberFunction operation, Domain dividend, Domain divisor) {
        if (divisor.min() <= 0) {
            long bound = dividend.min() == Long.MIN_VALUE
                    ? Long.MAX_VALUE
                    : Math.max(Math.abs(dividend.min()), Math.abs(dividend.max()));
            return dividend.withBounds(Math.min(-bound, dividend.min()), bound);
        }
        if (operation == NumberFunction.REMAINDER) {
            long largest = divisor.max() - 1;
            return dividend.withBounds(dividend.min() < 0 ? -largest : 0, dividend.max() > 0 ? largest : 0);
        }
        return dividend.withBounds(
                Math.min(dividend.min() / divisor.min(), dividend.min() / divisor.max()),
                Math.max(dividend.max() / divisor.min(), dividend.max() / divisor.max()));
    }
}
