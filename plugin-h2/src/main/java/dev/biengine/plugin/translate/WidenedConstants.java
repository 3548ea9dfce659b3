package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.expression.BinaryOperation;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.TypedValueExpression;
import org.h2.expression.ValueExpression;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.table.QueryExpressionTable;
import org.h2.table.TableValueConstructorTable;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One of the {@link TableDeviations}. In the text that H2 runs, a constant such as 3e0 has lost its precision and gets the
 * largest, so a quotient that it goes into has 100,000 digits instead of those of its declared type.
 */
final class WidenedConstants {
    private WidenedConstants() {}

    static void check(Select select) {
        Stream.concat(select.getExpressions().stream(), References.fromClause(select).conditions().stream())
                .forEach(expression -> Trees.visit(expression, node -> {
                    if (divides(node) && isWidened(node)) {
                        throw DeclinedException.unsupported(
                                "A derived table that divides numbers with an exponent, such as 3e0,");
                    }
                    return true;
                }));
    }

    private static boolean divides(Expression node) {
        return (node instanceof BinaryOperation binary && binary.getOperationType() == BinaryOperation.OpType.DIVIDE)
                || (node instanceof Aggregate aggregate && aggregate.getAggregateType() == AggregateType.AVG);
    }

    private static boolean isWidened(Expression node) {
        TypeInfo type = node.getType();
        if (type.getValueType() != Value.DECFLOAT && !(type.getExtTypeInfo() instanceof TypeInfo)) {
            return false;
        }
        if (node instanceof ValueExpression) {
            return !(node instanceof TypedValueExpression);
        }
        if (node instanceof ExpressionColumn column) {
            return column.getColumn().getTable() instanceof QueryExpressionTable table
                    ? isWidened(table.getQuery(), column.getColumn().getColumnId())
                    : column.getColumn().getTable() instanceof TableValueConstructorTable;
        }
        return isWidened(ExpressionAccess.subqueryOf(node), 0)
                || Trees.children(node).stream().anyMatch(WidenedConstants::isWidened);
    }

    private static boolean isWidened(@Nullable Query query, int column) {
        return query != null && Trees.sources(query, column).anyMatch(WidenedConstants::isWidened);
    }
}
