package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.RegularExpression;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.BinaryOperation;
import org.h2.expression.Expression;
import org.h2.expression.Parameter;
import org.h2.expression.UnaryOperation;
import org.h2.expression.function.DateTimeFunction;
import org.h2.expression.function.DayMonthNameFunction;
import org.h2.expression.function.LengthFunction;
import org.h2.expression.function.MathFunction;
import org.h2.expression.function.MathFunction1;
import org.h2.expression.function.MathFunction2;
import org.h2.expression.function.NamedExpression;
import org.h2.expression.function.RegexpFunction;
import org.h2.expression.function.StringFunction1;
import org.h2.expression.function.SubstringFunction;
import org.h2.util.DateTimeUtils;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;
import org.h2.value.ValueTimestamp;
import org.jspecify.annotations.Nullable;

/** Translates the arithmetic and the functions of time that have kernels. */
final class Functions {
    private static final long MINUTE = 60;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long NO_PERIOD = 0;
    private static final Map<String, Operation> ROUNDINGS = Map.of(
            "ROUND", Operation.ROUND, "FLOOR", Operation.FLOOR, "CEIL", Operation.CEILING, "TRUNC", Operation.TRUNCATE);

    private static final Set<String> OF_DOUBLES = Set.of("SQRT", "EXP", "LN", "LOG10", "POWER");

    private final Translation translation;
    private final Expressions expressions;

    Functions(Translation translation, Expressions expressions) {
        this.translation = translation;
        this.expressions = expressions;
    }

    /** Null if no kernel applies. */
    @Nullable
    RexNode translate(Expression node, List<Expression> operands) {
        if (node instanceof DateTimeFunction function) {
            return ofTime(function, operands);
        }
        Operation ofText = ofText(node);
        if (ofText != null) {
            return expressions.call(ofText, node, List.of());
        }
        if (node instanceof DayMonthNameFunction) {
            return ofPeriod(node, operands, DAY);
        }
        if (node instanceof MathFunction function && ROUNDINGS.containsKey(function.getName())) {
            return expressions.call(ROUNDINGS.get(function.getName()), node, List.of());
        }
        if (node instanceof NamedExpression named
                && OF_DOUBLES.contains(named.getName())
                && (node instanceof MathFunction1 || node instanceof MathFunction2)) {
            List<RexNode> doubles = operands.stream()
                    .map(operand -> expressions.converted(operand, TypeInfo.TYPE_DOUBLE))
                    .toList();
            return expressions.call(Operation.valueOf(named.getName()), node, expressions.function(node), doubles);
        }
        if (node instanceof RegexpFunction function
                && RegularExpression.covers(function, operands.size(), translation.session.getMode())) {
            return translation.plans.value(
                    translation.operator(
                            Operation.OTHER,
                            function.getName(),
                            node.getType(),
                            new RegularExpression(translation.session)),
                    operands.stream().map(expressions::operand).toList());
        }
        Operation operation = DataType.isNumericType(node.getType().getValueType()) ? arithmetic(node, operands) : null;
        if (operation == null) {
            return null;
        }
        List<RexNode> converted = operands.stream()
                .map(operand -> operation == Operation.REMAINDER
                        ? expressions.value(operand)
                        : expressions.converted(operand, node.getType()))
                .toList();
        return expressions.call(operation, node, expressions.function(node), converted);
    }

    private static @Nullable Operation arithmetic(Expression node, List<Expression> operands) {
        if (node instanceof BinaryOperation binary) {
            return switch (binary.getOperationType()) {
                case PLUS -> Operation.ADD;
                case MINUS -> Operation.SUBTRACT;
                case MULTIPLY -> Operation.MULTIPLY;
                case DIVIDE -> Operation.DIVIDE;
            };
        }
        if (node instanceof UnaryOperation) {
            return Operation.NEGATE;
        }
        String name = node instanceof MathFunction function ? function.getName() : "";
        if (name.equals("MOD") && isInteger(node) && operands.stream().allMatch(Functions::isPlainInteger)) {
            return Operation.REMAINDER;
        }
        return name.equals("ABS") ? Operation.ABSOLUTE : null;
    }

    private @Nullable Operation ofText(Expression node) {
        if (node instanceof LengthFunction length) {
            return length.getName().equals("CHAR_LENGTH") ? Operation.LENGTH : null;
        }
        if (node.getType().getValueType() != Value.VARCHAR || translation.session.getMode().treatEmptyStringsAsNull) {
            return null;
        }
        if (node instanceof StringFunction1 function && Set.of("UPPER", "LOWER").contains(function.getName())) {
            return Operation.valueOf(function.getName());
        }
        return node instanceof SubstringFunction ? Operation.SUBSTRING : null;
    }

    private @Nullable RexNode ofTime(DateTimeFunction function, List<Expression> operands) {
        long period = periodOf(ExpressionAccess.field(function));
        return switch (function.getName()) {
            case "EXTRACT" -> ofPeriod(function, operands, period);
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
        if (!isEven(function) || !operands.stream().allMatch(Functions::isLocalTime)) {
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

    private RexNode number(long value) {
        return translation.constant(ValueBigint.get(value), TypeInfo.TYPE_BIGINT);
    }

    private boolean isVaryingTimestamp(Expression operand) {
        return operand.getType().getValueType() == Value.TIMESTAMP && !expressions.isConstant(operand);
    }

    private static boolean isLocalTime(Expression operand) {
        int type = operand.getType().getValueType();
        return (type == Value.DATE || type == Value.TIMESTAMP) && !(operand instanceof Parameter);
    }

    private static boolean isPlainInteger(Expression operand) {
        return isInteger(operand) && !(operand instanceof Parameter);
    }

    private static boolean isInteger(Expression operand) {
        int type = operand.getType().getValueType();
        return type >= Value.TINYINT && type <= Value.BIGINT;
    }
}
