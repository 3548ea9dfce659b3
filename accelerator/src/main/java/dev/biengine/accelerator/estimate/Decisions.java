package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Comparison;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatRounding;
import dev.biengine.accelerator.expression.HostCall;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Exact results that estimates give for all rows but those too close to call. */
public final class Decisions {
    private Decisions() {}

    /** What the host's comparison of two values gives; that call itself unless both have estimates. */
    public static Expression compare(SqlKind kind, HostCall comparison, Pipeline rows) {
        Estimates estimates = new Estimates(rows);
        Estimate left = estimates.of(comparison.arguments().get(0));
        Estimate right =
                left == null ? null : estimates.of(comparison.arguments().get(1));
        if (left == null || right == null) {
            return comparison;
        }
        Expression less = Comparison.less(left.high(), right.low());
        Expression greater = Comparison.less(right.high(), left.low());
        Expression close = Logic.not(Logic.or(less, greater));
        Expression settled = switch (kind) {
            case LESS_THAN, LESS_THAN_OR_EQUAL -> less;
            case GREATER_THAN, GREATER_THAN_OR_EQUAL -> greater;
            default -> close;
        };
        return new OpenRows(close).orElse(comparison, settled);
    }

    /**
     * A number with this many digits after the point, as a scaled one. Null if it has no estimate, or may be too long. The
     * mode is as for {@link FloatRounding}.
     */
    public static @Nullable Expression round(Expression number, int scale, RoundingMode mode, Pipeline rows) {
        Estimate estimate = new Estimates(rows).of(number);
        if (estimate == null) {
            return null;
        }
        // An edge beyond these bounds rounds to something that the other does not.
        Domain bounds = estimate.value().domain();
        Expression low = FloatRounding.of(Retyped.of(estimate.low(), bounds), bounds.type(), scale, mode);
        Expression high = FloatRounding.of(Retyped.of(estimate.high(), bounds), bounds.type(), scale, mode);
        if (low == null || high == null) {
            return null;
        }
        Domain result = low.domain().as(number.domain().type(), low.domain().codec());
        HostCall exact = new HostCall(
                BuiltInType.BIGINT,
                ScalarFunction.BY_HOST,
                arguments -> arguments[0] == null ? null : (Object) unitsOf(arguments[0], result, mode),
                List.of(number),
                Constant.of(true));
        Expression units = new OpenRows(Logic.not(Comparison.equal(low, high)))
                .orElse(exact, Retyped.of(low, BuiltInType.BIGINT, Codec.WHOLE));
        return Retyped.of(units, result.withNullable(number.domain().nullable()));
    }

    private static long unitsOf(Object number, Domain result, RoundingMode mode) {
        BigDecimal units =
                result.type().toDecimal(number).movePointRight(result.scale()).setScale(0, mode);
        if (units.abs().compareTo(BigDecimal.valueOf(result.max())) > 0) {
            throw DeclinedException.dataError("a difference of numbers that are too large to estimate");
        }
        return units.longValue();
    }
}
