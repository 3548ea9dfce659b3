package dev.biengine.accelerator.function.number;

import dev.biengine.accelerator.compile.Site;
import dev.biengine.accelerator.estimate.Decisions;
import dev.biengine.accelerator.estimate.Estimates;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatRounding;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Linear;
import dev.biengine.accelerator.expression.Quotient;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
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
public final class Rounding {
    private Rounding() {}

    static @Nullable Expression compile(RoundingMode mode, Call call) {
        ValueType type = call.type();
        List<Expression> operands = call.operands();
        Site site = call.site();
        Expression number = Tags.numberOf(operands.get(0));
        Expression digits = operands.size() > 1 ? operands.get(1) : Constant.of(0);
        if (number.domain().type().kind() != type.kind()
                || !(digits instanceof Constant wanted)
                || wanted.isNull()
                || wanted.domain().type().kind() != Kind.INTEGER
                || wanted.domain().magnitude() > PowersOfTen.MAX_EXPONENT) {
            return null;
        }
        int scale = (int) (type.kind() == Kind.DECIMAL ? Math.min(wanted.encoded(), type.scale()) : wanted.encoded());
        if (number.domain().isWide()) {
            Expression rounded = WideDecimals.round(
                    number, type, Math.min(scale, number.domain().scale()), mode, call.resources());
            return type.kind() == Kind.DECIMAL
                    ? WideDecimals.of(rounded, type, type.scale(), call.resources())
                    : rounded;
        }
        Expression scaled = number.domain().isScaled() ? number : ofUnscaled(number, scale, mode, site);
        if (scaled == null) {
            return type.kind() == Kind.DOUBLE ? ofAnyDouble(number, scale, mode, call) : null;
        }
        if (type.kind() == Kind.DECIMAL) {
            return Retyped.of(toScale(toScale(scaled, scale, mode), type.scale(), mode), type);
        }
        Expression rounded = toScale(scaled, Math.min(scale, scaled.domain().scale()), mode);
        boolean tooLong = type.kind() == Kind.DOUBLE && rounded.domain().magnitude() >= Values.SHORT_DECIMAL_LIMIT;
        return tooLong ? null : Numbers.inRange(type, rounded);
    }

    /** For doubles without useful bounds. A product that lies near a step is for the host, which rounds the printed form. */
    private static Expression ofAnyDouble(Expression doubles, int scale, RoundingMode mode, Call call) {
        double unitsPerOne = (double) PowersOfTen.of(scale);
        return call.forEachRow(Domain.anyFloat(call.type()), List.of(doubles), (row, bits) -> {
            double units = FloatBits.decode(bits) * unitsPerOne;
            double nearest = Math.rint(units);
            double margin = mode == RoundingMode.HALF_UP ? 0.5 - Math.abs(units - nearest) : Math.abs(units - nearest);
            boolean exact = scale == 0 && mode != RoundingMode.HALF_UP;
            if (!exact && !(margin > Math.abs(units) * FloatRounding.ERROR)) {
                return row.toHost();
            }
            double whole = switch (mode) {
                case FLOOR -> Math.floor(units);
                case CEILING -> Math.ceil(units);
                case DOWN -> Math.copySign(Math.floor(Math.abs(units)), units);
                default -> nearest;
            };
            return FloatBits.encode(whole / unitsPerOne);
        });
    }

    /** Dividing by a constant, to many digits, and then rounding is one division of longs: no quotient is that near a step and not on it. */
    private static @Nullable Expression ofQuotient(Expression number, int scale, RoundingMode mode) {
        if (!(number.source() instanceof HostCall call)
                || call.definition() != NumberFunction.DIVIDE
                || call.domain().type().kind() != Kind.DECIMAL
                || !(Tags.numberOf(call.arguments().get(1)) instanceof Constant divisor)
                || divisor.isNull()
                || !divisor.domain().isScaled()
                || divisor.encoded() <= 0) {
            return null;
        }
        Expression dividend = Tags.numberOf(call.arguments().get(0));
        int shift = scale + divisor.domain().scale() - dividend.domain().scale();
        double step = (double) divisor.encoded() * Math.pow(10, Math.max(0, -shift));
        if (!dividend.domain().isScaled()
                || Math.log10(step) + scale + 1 >= call.domain().type().scale()
                || step > 1e18
                || dividend.domain().magnitude() * Math.pow(10, Math.max(0, shift)) > 1e18
                || shift > PowersOfTen.MAX_EXPONENT) {
            return null;
        }
        Expression units = Quotient.of(
                Linear.of(dividend, PowersOfTen.of(Math.max(0, shift)), 0),
                divisor.encoded() * PowersOfTen.of(Math.max(0, -shift)),
                mode);
        return Retyped.of(units, number.domain().type(), new Codec.Scaled(scale));
    }

    /** Rounds a double, or a number that the host computes, to a scaled one. */
    public static @Nullable Expression ofUnscaled(Expression number, int scale, RoundingMode mode, Site site) {
        Domain domain = number.domain();
        if (domain.type().kind() == Kind.REAL || scale < 0 || (scale > 0 && mode != RoundingMode.HALF_UP)) {
            return null;
        }
        Expression rounded = ofQuotient(number, scale, mode);
        if (rounded == null && (domain.isBoxed() || Estimates.restsOnHost(number))) {
            rounded = Decisions.round(number, scale, mode, site.pipeline());
        }
        return rounded == null && domain.codec() instanceof Codec.FloatBits
                ? FloatRounding.of(number, domain.type(), scale, mode)
                : rounded;
    }

    /** The number with this many digits after the point. If that is negative, a whole number that ends in zeros. */
    public static Expression toScale(Expression number, int scale, RoundingMode mode) {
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
