package dev.biengine.plugin.bound;

import dev.biengine.plugin.internals.AnalysisAccess;
import dev.biengine.plugin.internals.ExpressionFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.command.query.SelectUnion;
import org.h2.expression.Expression;
import org.h2.expression.SimpleCase;
import org.h2.expression.Subquery;
import org.h2.expression.ValueExpression;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.analysis.Window;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;

/** Walks over bound expressions. */
public final class Trees {
    private Trees() {}

    /** Everything that an expression evaluates itself, in its own query. */
    public static List<Expression> children(Expression expression) {
        if (expression instanceof DataAnalysisOperation operation) {
            return analysisChildren(operation);
        }
        if (expression instanceof Subquery || expression instanceof ValueExpression) {
            return List.of();
        }
        if (expression instanceof SimpleCase
                || expression instanceof ConditionAndOr
                || expression instanceof ConditionAndOrN) {
            // Their fields also hold things that are no operands.
            return IntStream.range(0, expression.getSubexpressionCount())
                    .mapToObj(expression::getSubexpression)
                    .toList();
        }
        return ExpressionFields.operands(expression);
    }

    /** Visits an expression and, wherever the visitor returns true, its children. */
    public static void visit(Expression expression, Predicate<Expression> visitor) {
        if (visitor.test(expression)) {
            children(expression).forEach(child -> visit(child, visitor));
        }
    }

    /** What each SELECT of a query gives for one of its columns. */
    public static Stream<Expression> sources(Query query, int column) {
        return query instanceof SelectUnion union
                ? Stream.concat(sources(union.getLeft(), column), sources(union.getRight(), column))
                : Stream.of(query.getExpressions().get(column).getNonAliasExpression());
    }

    private static List<Expression> analysisChildren(DataAnalysisOperation operation) {
        List<Expression> children = new ArrayList<>(AnalysisAccess.arguments(operation));
        if (operation instanceof AbstractAggregate aggregate && aggregate.getFilterCondition() != null) {
            children.add(aggregate.getFilterCondition());
        }
        Window window = operation.getOverCondition();
        if (window != null) {
            children.addAll(AnalysisAccess.partitionBy(window));
            Stream.ofNullable(window.getOrderBy()).flatMap(List::stream).forEach(key -> children.add(key.expression));
            Stream.ofNullable(window.getWindowFrame())
                    .flatMap(frame -> Stream.of(frame.getStarting(), frame.getFollowing()))
                    .filter(bound -> bound != null && bound.getValue() != null)
                    .forEach(bound -> children.add(bound.getValue()));
        }
        return children;
    }
}
