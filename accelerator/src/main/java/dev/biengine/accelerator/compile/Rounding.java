package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.estimate.Decisions;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatRounding;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Kernels for ROUND, FLOOR, CEILING and TRUNCATE of numbers. Each method returns null or throws
 * {@link ArithmeticException} if longs cannot give exactly the host's result.
 */
final class Rounding {
    private Rounding() {}

    static @Nullable Expression compile(RoundingMode mode, ValueType type, List<Expression> operands, Site site) {
        Expression number = MixedScales.numberOf(operands.get(0));
        Expression digits = operands.size() > 1 ? operands.get(1) : Constant.of(0);
        if (number.domain().type().kind() != type.kind()
                || !(digits instanceof Constant wanted)
                || wanted.isNull()
                || wanted.domain().type().kind() != Kind.INTEGER
                || wanted.domain().magnitude() > PowersOfTen.MAX_EXPONENT) {
            return null;
        }
        int scale = (int) (type.kind() == Kind.DECIMAL ? Math.min(wanted.encoded(), type.scale()) : wanted.encoded());
        Expression scaled = number.domain().isScaled() ? number : ofUnscaled(number, scale, mode, site);
        if (scaled == null) {
            return null;
        }
        if (type.kind() == Kind.DECIMAL) {
            return Retyped.of(toScale(toScale(scaled, scale, mode), type.scale(), mode), type);
        }
        Expression rounded = toScale(scaled, Math.min(scale, scaled.domain().scale()), mode);
        boolean tooLong = type.kind() == Kind.DOUBLE && rounded.domain().magnitude() >= Values.SHORT_DECIMAL_LIMIT;
        return tooLong ? null : Numbers.inRange(type, rounded);
    }

    /** Rounds a double, or a number that the host computes, to a scaled one. */
    static @Nullable Expression ofUnscaled(Expression number, int scale, RoundingMode mode, Site site) {
        Domain domain = number.domain();
        if (domain.type().kind() == Kind.REAL || scale < 0 || (scale > 0 && mode != RoundingMode.HALF_UP)) {
            return null;
        }
        if (domain.codec() instanceof Codec.FloatBits) {
            return FloatRounding.of(number, domain.type(), scale, mode);
        }
        return domain.isBoxed() ? Decisions.round(number, scale, mode, site.pipeline()) : null;
    }

    /** The number with this many digits after the point. If that is negative, a whole number that ends in zeros. */
    static Expression toScale(Expression number, int scale, RoundingMode mode) {
        int ownScale = number.domain().scale();
        if (scale > PowersOfTen.MAX_EXPONENT) {
            throw new ArithmeticException("Not a long");
        }
        if (scale >= ownScale) {
            return Numbers.rescale(number, scale);
        }
        Expression units = Quotient.of(number, PowersOfTen.of(ownScale - scale), mode);
        return Retyped.of(
                Linear.of(units, PowersOfTen.of(Math.max(0, -scale)), 0),
                number.domain().type(),
                new Codec.Scaled(Math.max(0, scale)));
    }
}
