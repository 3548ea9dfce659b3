package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.command.query.TableValueConstructor;
import org.h2.expression.Expression;
import org.h2.value.TypeInfo;

/** Translates a query to a plan whose fields are its visible columns, after the correlation's number if it has one. */
final class QueryTranslator {
    /** What the reader of a query needs. */
    enum Use {
        /** Its rows, with the statement's own limit on their number. */
        STATEMENT,
        ROWS,
        /** Which rows occur, however often. */
        MEMBERS
    }

    private final Translation translation;
    private final PlanBuilder plans;
    private final Correlation correlation;

    QueryTranslator(Translation translation, Correlation correlation) {
        this.translation = translation;
        this.correlation = correlation;
        plans = translation.plans;
    }

    RelNode translate(Query query, Use use) {
        translation.countQueryPart();
        if (query.getForUpdate() != null) {
            throw DeclinedException.unsupported("FOR UPDATE");
        }
        Deviations.check(query, translation.constants);
        Output output;
        if (query instanceof Select select) {
            if (translation.tableDeviations.isInTable()) {
                WidenedConstants.check(select);
            }
            output = select(select);
        } else if (query instanceof SelectUnion union) {
            output = new SetOperations(translation, correlation).translate(union);
        } else {
            output = values((TableValueConstructor) query);
        }
        return new ResultTranslator(translation, query, correlation).finish(output, use);
    }

    private Output select(Select select) {
        Rows rows = FromTranslator.translate(translation, select, correlation);
        List<RexNode> groupOrder = List.of();
        if (select.isGroupQuery()) {
            GroupingTranslator grouping = new GroupingTranslator(translation, select, correlation);
            rows = filter(grouping.translate(rows), select, QueryAccess.havingIndex(select));
            groupOrder = grouping.keyFields();
        }
        if (select.isWindowQuery()) {
            rows = rows.with(ResultTranslator.sortedBy(plans, rows.plan(), groupOrder));
            groupOrder = List.of();
            rows = new WindowTranslator(translation, select, correlation).translate(rows);
            rows = filter(rows, select, QueryAccess.qualifyIndex(select));
        }
        Expressions expressions = new Expressions(translation, rows.scope());
        List<RexNode> columns = select.getExpressions().subList(0, QueryAccess.resultColumnCount(select)).stream()
                .map(expressions::value)
                .toList();
        return new Output(rows.plan(), columns, groupOrder);
    }

    private Rows filter(Rows rows, Select select, int conditionIndex) {
        return conditionIndex < 0
                ? rows
                : rows.filter(translation, select.getExpressions().get(conditionIndex));
    }

    private Output values(TableValueConstructor values) {
        int width = values.getColumnCount();
        if (QueryAccess.resultColumnCount(values) != width) {
            throw DeclinedException.unsupported("VALUES ordered by an expression");
        }
        List<TypeInfo> types =
                values.getExpressions().stream().map(Expression::getType).toList();
        RelNode plan = TableTranslator.values(translation, types, QueryAccess.rows(values));
        if (correlation.exists()) {
            plan = plans.crossJoin(correlation.outerValues(plans).plan(), plan);
        }
        int end = PlanBuilder.width(plan);
        return new Output(plan, plans.fields(end - width, end), List.of());
    }
}
