package dev.biengine.plugin.translate;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.logic.Extreme;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.function.number.RealFunction;
import dev.biengine.plugin.host.ExpressionFunction;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.h2.expression.Expression;
import org.h2.expression.Parameter;
import org.h2.expression.function.CoalesceFunction;
import org.h2.expression.function.DateTimeFunction;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.ValueBoolean;
import org.jspecify.annotations.Nullable;

/** Translates a function, with the conversions of its operands that H2's code would make and its definition counts on. */
record Functions(Translation translation, Expressions expressions) {
    private static final Set<ScalarFunction> IN_RESULT_TYPE = Set.of(
            NumberFunction.ADD,
            NumberFunction.SUBTRACT,
            NumberFunction.MULTIPLY,
            NumberFunction.DIVIDE,
            NumberFunction.NEGATE,
            NumberFunction.ABSOLUTE);

    RexNode translate(Expression node) {

        ExpressionFunction function = expressions.function(node);
        List<Expression> operands = function.operands();
        ScalarFunction definition = Catalogue.of(node, translation.session);
        // H2 chose the type that it works in before a parameter had a value.
        if (definition == NumberFunction.REMAINDER && operands.stream().anyMatch(Parameter.class::isInstance)) {
            definition = ScalarFunction.BY_HOST;
        }
        List<RexNode> arguments = new ArrayList<>();
        for (Expression operand : operands) {
            TypeInfo target = conversion(definition, node, operand);
            arguments.add(target == null ? expressions.operand(operand) : expressions.converted(operand, target));
        }
        if (definition instanceof Extreme) {
            arguments.add(translation.constant(
                    ValueBoolean.get(ExpressionAccess.ignoresNulls((CoalesceFunction) node)), TypeInfo.TYPE_BOOLEAN));
        }
        return expressions.call(definition, node, function, arguments);
    }

    private static @Nullable TypeInfo conversion(ScalarFunction definition, Expression node, Expression operand) {
        if (definition instanceof Extreme
                || (IN_RESULT_TYPE.contains(definition)
                        && DataType.isNumericType(node.getType().getValueType()))) {
            return node.getType();
        }
        if (definition instanceof RealFunction) {
            return TypeInfo.TYPE_DOUBLE;
        }
        boolean isTimeAsText = node instanceof DateTimeFunction function
                && function.getName().equals("DATEDIFF")
                && DataType.isCharacterStringType(operand.getType().getValueType())
                && !(operand instanceof Parameter);
        return isTimeAsText ? TypeInfo.TYPE_TIMESTAMP : null;
    }
}
