package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.ColumnReference;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.AnalysisAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.translate.Aggregates.Measure;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.JavaAggregate;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/** Translates one SELECT's GROUP BY and aggregates. */
final class GroupingTranslator {
    private final Translation translation;
    private final PlanBuilder plans;
    private final Select select;
    private final Correlation correlation;
    private final int[] groupIndexes;

    /** How many keys come before those of GROUP BY: a correlation's number and its values. */
    private final int leadingKeys;

    private final Scope grouped = new Scope();
    private final Set<ColumnReference> boundColumns = new HashSet<>();
    private final Map<Measure, Integer> measures = new LinkedHashMap<>();

    GroupingTranslator(Translation translation, Select select, Correlation correlation) {
        this.translation = translation;
        this.select = select;
        this.correlation = correlation;
        plans = translation.plans;
        groupIndexes = QueryAccess.groupIndexes(select);
        leadingKeys = correlation.exists() ? 1 + correlation.columns().size() : 0;
    }

    /** The fields of the result that hold the keys of GROUP BY. */
    List<RexNode> keyFields() {
        return plans.fields(leadingKeys, leadingKeys + groupIndexes.length);
    }

    Rows translate(Rows input) {
        Expressions expressions = new Expressions(translation, input.scope());
        // Without GROUP BY, outer values that no row matches have a group too; they come from a join afterwards.
        boolean completesGroups = correlation.exists() && groupIndexes.length == 0;
        List<RexNode> keys = plans.fields(0, completesGroups ? 1 : leadingKeys);
        for (ColumnReference outer : correlation.columns()) {
            boundColumns.add(outer);
            grouped.bind(outer, input.scope().column(outer));
        }
        for (int index : groupIndexes) {
            bindKey(index, plans.field(keys.size()));
            keys.add(expressions.value(select.getExpressions().get(index)));
        }
        int firstMeasure = completesGroups ? leadingKeys + 1 : keys.size();
        collectMeasures(input.scope(), new Aggregates(translation, expressions), firstMeasure, completesGroups);

        Fields fields = new Fields(keys);
        List<PlanBuilder.Measure> calls = measures.keySet().stream()
                .map(measure -> new PlanBuilder.Measure(measure.function(), fields.placesOf(measure.arguments())))
                .toList();
        RelNode groups = plans.aggregate(plans.project(input.plan(), fields.values()), keys.size(), calls);
        if (completesGroups) {
            RexNode sameNumber = plans.condition(SqlStdOperatorTable.EQUALS, plans.field(0), plans.field(leadingKeys));
            groups = plans.leftJoin(correlation.outerValues(plans).plan(), groups, sameNumber);
        }
        return new Rows(groups, grouped);
    }

    private void bindKey(int index, RexNode field) {
        List<Expression> expressions = select.getExpressions();
        for (int i = 0; i < expressions.size(); i++) {
            if (QueryAccess.originalOf(select, i) == index) {
                grouped.bind(expressions.get(i), field);
            }
        }
        if (expressions.get(index).getNonAliasExpression() instanceof ExpressionColumn column
                && boundColumns.add(References.of(column))) {
            grouped.bind(References.of(column), field);
        }
    }

    private void collectMeasures(Scope rows, Aggregates aggregates, int firstField, boolean completesGroups) {
        Function<Measure, RexNode> resultOf = measure -> {
            RexNode field = plans.field(firstField + measures.computeIfAbsent(measure, absent -> measures.size()));
            return completesGroups ? orEmptyResult(measure, field) : field;
        };
        for (Expression expression : select.getExpressions()) {
            Trees.visit(expression, node -> {
                if (grouped.computed(node) != null) {
                    return false;
                }
                if (node instanceof AbstractAggregate aggregate && aggregate.getOverCondition() == null) {
                    checkBelongsHere(aggregate, completesGroups);
                    Aggregates.Parts parts = aggregates.split(aggregate);
                    grouped.bind(
                            node,
                            parts.result()
                                    .apply(parts.measures().stream()
                                            .map(resultOf)
                                            .toList()));
                    return false;
                }
                for (ColumnReference column : translation.references.readDirectlyBy(node)) {
                    if (boundColumns.add(column)) {
                        grouped.bind(column, resultOf.apply(shared(column, rows)));
                    }
                }
                return true;
            });
        }
    }

    private void checkBelongsHere(AbstractAggregate aggregate, boolean completesGroups) {
        if (AnalysisAccess.select(aggregate) != select) {
            throw DeclinedException.unsupported("An aggregate of an outer query");
        }
        if (completesGroups && aggregate instanceof JavaAggregate) {
            throw DeclinedException.unsupported("A user-defined aggregate in a correlated subquery");
        }
    }

    /** H2 allows a column that is not grouped, as long as it does not vary within any group. */
    private Measure shared(ColumnReference column, Scope rows) {
        if (groupIndexes.length == 0) {
            throw DeclinedException.unsupported("The column " + column.column().getName() + " outside an aggregate");
        }
        TypeInfo type = column.column().getType();
        return new Measure(translation.aggregateFunctions.shared(type), List.of(rows.column(column)), type);
    }

    private RexNode orEmptyResult(Measure measure, RexNode result) {
        HostAggregate host = measure.function().host();
        Object empty = host.result(host.start());
        return empty == null
                ? result
                : translation.coalesce(
                        measure.type(), List.of(result, translation.constant((Value) empty, measure.type())));
    }
}
