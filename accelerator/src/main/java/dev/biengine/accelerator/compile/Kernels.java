package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.value.ValueType;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Picks the kernel for a scalar function, or the host's code where none gives exactly the host's result. */
final class Kernels {
    private Kernels() {}

    static Expression compile(ScalarOperator operator, List<Expression> operands, Site site) {
        Expression kernel;
        try {
            kernel = kernel(operator, operands, site);
        } catch (ArithmeticException doesNotFitInLong) {
            kernel = null;
        }
        return kernel != null
                ? kernel
                : site.call(operator.type(), operator.operation(), operator.function(), operands);
    }

    private static @Nullable Expression kernel(ScalarOperator operator, List<Expression> operands, Site site) {
        ValueType type = operator.type();
        return switch (operator.operation()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER ->
                Numbers.binary(operator.operation(), type, operands.get(0), operands.get(1), site);
            case NEGATE -> Numbers.negate(type, operands.get(0));
            case ABSOLUTE -> Numbers.absolute(type, operands.get(0));
            case ROUND -> Rounding.compile(RoundingMode.HALF_UP, type, operands, site);
            case FLOOR -> Rounding.compile(RoundingMode.FLOOR, type, operands, site);
            case CEILING -> Rounding.compile(RoundingMode.CEILING, type, operands, site);
            case TRUNCATE -> Rounding.compile(RoundingMode.DOWN, type, operands, site);
            case GREATEST -> Extremes.compile(SqlKind.GREATER_THAN, type, operands, site);
            case LEAST -> Extremes.compile(SqlKind.LESS_THAN, type, operands, site);
            case SQRT, EXP, LN, LOG10, POWER -> Floats.function(operator.operation(), type, operands);
            case CONVERT -> Conversions.convert(type, operands.get(0));
            case CAST -> Conversions.cast(type, operands.get(0), site);
            case IN -> InLists.compile(operands, site);
            case NOT_IN -> not(InLists.compile(operands, site));
            case LIKE -> LikePattern.compile(operands, site);
            case NOT_LIKE -> not(LikePattern.compile(operands, site));
            case PERIOD_NUMBER -> Times.periodNumber(type, operands);
            case ADD_PERIODS -> Times.addPeriods(type, operands);
            case ADD_INTERVAL -> Times.addPeriods(type, List.of(operands.get(2), operands.get(0), Constant.of(1)));
            case PERIOD_START -> Times.periodStart(type, operands);
            case EPOCH -> Times.epoch(type, operands.get(0));
            case LENGTH -> Texts.length(type, operands.get(0), site.pipeline());
            case SUBSTRING -> Texts.substring(type, operands, site);
            case UPPER -> Texts.map(type, operands.get(0), text -> text.toUpperCase(Locale.getDefault()), site);
            case LOWER -> Texts.map(type, operands.get(0), text -> text.toLowerCase(Locale.getDefault()), site);
            case CASE, COALESCE, OTHER -> null;
        };
    }

    private static @Nullable Expression not(@Nullable Expression condition) {
        return condition == null ? null : Logic.not(condition);
    }
}
