package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.Expression;
import org.h2.expression.IntervalOperation;
import org.h2.expression.IntervalOperation.IntervalOpType;
import org.h2.expression.Parameter;
import org.h2.expression.function.DateTimeFunction;
import org.h2.expression.function.DayMonthNameFunction;
import org.h2.util.DateTimeUtils;
import org.h2.util.IntervalUtils;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueInterval;
import org.h2.value.ValueNull;
import org.h2.value.ValueTimestamp;
import org.jspecify.annotations.Nullable;

/** Translates functions of dates and timestamps to arithmetic on periods, and to functions of the few periods. */
final class TimeFunctions {
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long NO_PERIOD = 0;

    private final Translation translation;
    private final Expressions expressions;

    TimeFunctions(Translation translation, Expressions expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    /** Null if no kernel applies. */
    @Nullable
    RexNode translate(Expression node, List<Expression> operands) {
        if (node instanceof DateTimeFunction function) {
            return ofTime(function, operands);
        }
        if (node instanceof IntervalOperation operation) {
            return withInterval(operation, operands);
        }
        return node instanceof DayMonthNameFunction ? ofPeriod(node, operands, DAY) : null;
    }

    private @Nullable RexNode ofTime(DateTimeFunction function, List<Expression> operands) {
        long period = periodOf(ExpressionAccess.field(function));
        return switch (function.getName()) {
            case "EXTRACT" ->
                ExpressionAccess.field(function) == DateTimeFunction.EPOCH && isVaryingTimestamp(operands.get(0))
                        ? expressions.call(Operation.EPOCH, function, List.of())
                        : ofPeriod(function, operands, period);
            case "DATE_TRUNC" ->
                isEven(function) && isVaryingTimestamp(operands.get(0))
                        ? startOfPeriod(operands.get(0), period)
                        : ofPeriod(function, operands, period);
            case "LAST_DAY" -> ofPeriod(function, operands, DAY);
            case "DATEDIFF" -> difference(function, operands, period);
            case "DATEADD" -> sum(function, operands);
            default -> null;
        };
    }

    /** The seconds in the longest period within which a field cannot change. */
    private static long periodOf(int field) {
        return switch (field) {
            case DateTimeFunction.HOUR -> HOUR;
            case DateTimeFunction.MINUTE -> MINUTE;
            case DateTimeFunction.SECOND,
                    DateTimeFunction.MILLISECOND,
                    DateTimeFunction.MICROSECOND,
                    DateTimeFunction.NANOSECOND,
                    DateTimeFunction.EPOCH,
                    DateTimeFunction.TIMEZONE_HOUR,
                    DateTimeFunction.TIMEZONE_MINUTE,
                    DateTimeFunction.TIMEZONE_SECOND -> NO_PERIOD;
            default -> DAY;
        };
    }

    /** A function that gives the same throughout a period takes the period's start, which has few distinct values. */
    private @Nullable RexNode ofPeriod(Expression node, List<Expression> operands, long period) {
        if (period == NO_PERIOD || operands.stream().noneMatch(this::isVaryingTimestamp)) {
            return null;
        }
        List<RexNode> arguments = operands.stream()
                .map(operand ->
                        isVaryingTimestamp(operand) ? startOfPeriod(operand, period) : expressions.operand(operand))
                .toList();
        return expressions.call(Operation.OTHER, node, expressions.function(node), arguments);
    }

    private RexNode startOfPeriod(Expression timestamp, long period) {
        ValueType type = translation.type(TypeInfo.TYPE_TIMESTAMP);
        return translation.call(
                Operation.PERIOD_START,
                "PERIOD_START",
                TypeInfo.TYPE_TIMESTAMP,
                values -> values[0] instanceof ValueNull
                        ? values[0]
                        : (Value) type.fromScaled(values[0].getLong() * period, 0),
                periodNumber(timestamp, period),
                number(period));
    }

    private RexNode periodNumber(Expression time, long period) {
        return translation.call(
                Operation.PERIOD_NUMBER,
                "PERIOD_NUMBER",
                TypeInfo.TYPE_BIGINT,
                values -> values[0] instanceof ValueTimestamp timestamp
                        ? ValueBigint.get(
                                DateTimeUtils.absoluteDayFromDateValue(timestamp.getDateValue()) * (DAY / period)
                                        + timestamp.getTimeNanos() / DateTimeUtils.NANOS_PER_SECOND / period)
                        : values[0],
                expressions.converted(time, TypeInfo.TYPE_TIMESTAMP),
                number(period));
    }

    /** Whether the function's field is its own period. */
    private static boolean isEven(DateTimeFunction function) {
        int field = ExpressionAccess.field(function);
        return field == DateTimeFunction.DAY || field == DateTimeFunction.HOUR || field == DateTimeFunction.MINUTE;
    }

    /** DATEDIFF counts the boundaries between two times. */
    private @Nullable RexNode difference(DateTimeFunction function, List<Expression> operands, long period) {
        if (!isEven(function) || !operands.stream().allMatch(TimeFunctions::isLocalTime)) {
            return ofPeriod(function, operands, period);
        }
        return translation.call(
                Operation.SUBTRACT,
                "PERIODS_BETWEEN",
                TypeInfo.TYPE_BIGINT,
                values -> values[0] instanceof ValueNull || values[1] instanceof ValueNull
                        ? ValueNull.INSTANCE
                        : values[0].subtract(values[1]),
                periodNumber(operands.get(1), period),
                periodNumber(operands.get(0), period));
    }

    private @Nullable RexNode sum(DateTimeFunction function, List<Expression> operands) {
        Expression time = operands.get(1);
        long seconds = switch (ExpressionAccess.field(function)) {
            case DateTimeFunction.SECOND -> 1;
            case DateTimeFunction.MINUTE -> MINUTE;
            case DateTimeFunction.HOUR -> HOUR;
            case DateTimeFunction.DAY -> DAY;
            default -> NO_PERIOD;
        };
        boolean sameType = time.getType().getValueType() == function.getType().getValueType();
        if (seconds == NO_PERIOD || !isLocalTime(time) || !sameType) {
            return null;
        }
        long period = time.getType().getValueType() == Value.DATE ? seconds / DAY : seconds;
        return expressions.call(Operation.ADD_PERIODS, function, List.of(number(period)));
    }

    /** A timestamp plus or minus a constant number of days, hours, minutes or seconds. */
    private @Nullable RexNode withInterval(IntervalOperation operation, List<Expression> operands) {
        IntervalOpType kind = ExpressionAccess.operationType(operation);
        Expression interval = operands.get(1);
        if ((kind != IntervalOpType.DATETIME_PLUS_INTERVAL && kind != IntervalOpType.DATETIME_MINUS_INTERVAL)
                || !isVaryingTimestamp(operands.get(0))
                || !expressions.isConstant(interval)
                || interval instanceof Parameter
                || DataType.isYearMonthIntervalType(interval.getType().getValueType())) {
            return null;
        }
        boolean adds = kind == IntervalOpType.DATETIME_PLUS_INTERVAL;
        RexNode seconds = translation.call(
                Operation.OTHER,
                adds ? "SECONDS" : "NEGATIVE_SECONDS",
                TypeInfo.TYPE_DECFLOAT,
                values ->
                        values[0] instanceof ValueInterval given ? secondsOf(adds ? given : given.negate()) : values[0],
                expressions.value(interval));
        return expressions.call(Operation.ADD_INTERVAL, operation, List.of(seconds));
    }

    private static Value secondsOf(Value interval) {
        return ValueDecfloat.get(new BigDecimal(
                IntervalUtils.intervalToAbsolute((ValueInterval) interval), ValueInterval.MAXIMUM_SCALE));
    }

    private RexNode number(long value) {
        return translation.constant(ValueBigint.get(value), TypeInfo.TYPE_BIGINT);
    }

    private boolean isVaryingTimestamp(Expression operand) {
        return operand.getType().getValueType() == Value.TIMESTAMP && !expressions.isConstant(operand);
    }

    private static boolean isLocalTime(Expression operand) {
        return ComparisonTypes.isLocalTime(operand.getType().getValueType()) && !(operand instanceof Parameter);
    }
}
