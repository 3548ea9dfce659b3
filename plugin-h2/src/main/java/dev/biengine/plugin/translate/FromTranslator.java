package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.bound.FromItem;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.function.CardinalityExpression;
import org.h2.table.RangeTable;
import org.jspecify.annotations.Nullable;

/** Translates FROM and WHERE. */
final class FromTranslator {
    private final Translation translation;
    private final PlanBuilder plans;
    private final TableTranslator tables;

    private FromTranslator(Translation translation, Select select) {
        this.translation = translation;
        plans = translation.plans;
        tables = new TableTranslator(translation, select);
    }

    static Rows translate(Translation translation, Select select, Correlation correlation) {
        FromTranslator translator = new FromTranslator(translation, select);
        FromClause from = References.fromClause(select);
        Rows rows = correlation.exists() ? correlation.outerValues(translation.plans) : null;
        for (List<FromItem> chain : from.chains()) {
            rows = translator.joinAll(rows, chain);
        }
        return Objects.requireNonNull(rows).filter(translation, from.where());
    }

    private Rows joinAll(@Nullable Rows before, List<FromItem> items) {
        Rows rows = before;
        for (FromItem item : items) {
            Rows next = item.nested().isEmpty() ? tables.translate(item.filter()) : joinAll(null, item.nested());
            rows = rows == null ? next.filter(translation, item.on()) : join(rows, next, item);
        }
        return Objects.requireNonNull(rows);
    }

    private Rows join(Rows left, Rows right, FromItem item) {
        if (item.filter().getTable() instanceof RangeTable && item.on() != null && measuresArray(item.on())) {
            // H2 stops at each array's length, where a join would try the whole range.
            throw DeclinedException.unsupported("A correlated UNNEST");
        }
        Scope scope = left.scope();
        scope.bindShifted(right.scope(), left.width());
        RexNode on =
                item.on() == null ? plans.and(List.of()) : new Expressions(translation, scope).condition(item.on());
        if (item.outer()) {
            return new Rows(plans.leftJoin(left.plan(), right.plan(), on), scope);
        }
        return new Rows(plans.filter(plans.crossJoin(left.plan(), right.plan()), on), scope);
    }

    private static boolean measuresArray(Expression expression) {
        return expression instanceof CardinalityExpression
                || IntStream.range(0, expression.getSubexpressionCount())
                        .anyMatch(index -> measuresArray(expression.getSubexpression(index)));
    }
}
