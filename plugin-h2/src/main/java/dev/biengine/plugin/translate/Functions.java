package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.Operation;
import dev.biengine.plugin.host.RegularExpression;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.BinaryOperation;
import org.h2.expression.Expression;
import org.h2.expression.Parameter;
import org.h2.expression.UnaryOperation;
import org.h2.expression.function.CoalesceFunction;
import org.h2.expression.function.LengthFunction;
import org.h2.expression.function.MathFunction;
import org.h2.expression.function.MathFunction1;
import org.h2.expression.function.MathFunction2;
import org.h2.expression.function.NamedExpression;
import org.h2.expression.function.RegexpFunction;
import org.h2.expression.function.StringFunction1;
import org.h2.expression.function.SubstringFunction;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBoolean;
import org.jspecify.annotations.Nullable;

/** Recognises the arithmetic and the functions that have kernels. */
final class Functions {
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
        RexNode ofTime = new TimeFunctions(translation, expressions).translate(node, operands);
        if (ofTime != null) {
            return ofTime;
        }
        Operation ofText = ofText(node);
        if (ofText != null) {
            return expressions.call(ofText, node, List.of());
        }
        if (node instanceof CoalesceFunction function) {
            return extreme(function, operands);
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

    /** GREATEST or LEAST of numbers, dates or timestamps. */
    private @Nullable RexNode extreme(CoalesceFunction function, List<Expression> operands) {
        TypeInfo type = function.getType();
        if (!DataType.isNumericType(type.getValueType()) && !ComparisonTypes.isLocalTime(type.getValueType())) {
            return null;
        }
        Value ignoresNulls = ValueBoolean.get(ExpressionAccess.ignoresNulls(function));
        List<RexNode> converted = Stream.concat(
                        operands.stream().map(operand -> expressions.converted(operand, type)),
                        Stream.of(translation.constant(ignoresNulls, TypeInfo.TYPE_BOOLEAN)))
                .toList();
        return expressions.call(
                Operation.valueOf(function.getName()), function, expressions.function(function), converted);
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

    private static boolean isPlainInteger(Expression operand) {
        return isInteger(operand) && !(operand instanceof Parameter);
    }

    private static boolean isInteger(Expression operand) {
        int type = operand.getType().getValueType();
        return type >= Value.TINYINT && type <= Value.BIGINT;
    }
}
