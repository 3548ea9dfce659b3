package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.accelerator.plan.SubqueryOperator;
import dev.biengine.plugin.bound.ColumnReference;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.h2.command.query.Query;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionList;
import org.h2.expression.Subquery;
import org.h2.expression.aggregate.AggregateType;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionInQuery;
import org.h2.expression.condition.UniquePredicate;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;

/** Translates subqueries to functions of the outer columns that they read. */
final class Subqueries {
    /** A subquery's rows, and the outer values that they depend on. */
    private record Inner(RelNode plan, Correlation correlation, List<RexNode> outerValues) {
        int leading() {
            return correlation.leadingFields();
        }
    }

    private final Translation translation;
    private final PlanBuilder plans;
    private final Expressions expressions;
    private final Predicates predicates;

    Subqueries(Translation translation, Expressions expressions) {
        this.translation = translation;
        this.expressions = expressions;
        plans = translation.plans;
        predicates = new Predicates(translation, expressions);
    }

    RexNode scalar(Subquery subquery) {
        translation.type(subquery.getType());
        Inner inner = translate(subquery.getQuery(), QueryTranslator.Use.ROWS);
        return scalar(inner, subplan(inner, inner.plan()), 0);
    }

    /** {@code ARRAY(query)} collects the rows in their order, and is empty where there are none. */
    RexNode array(Expression constructor) {
        TypeInfo type = constructor.getType();
        TypeInfo element = (TypeInfo) type.getExtTypeInfo();
        Inner inner = translate(queryOf(constructor), QueryTranslator.Use.ROWS);
        RelNode arrays = plans.aggregate(
                inner.plan(),
                inner.leading(),
                List.of(measure(AggregateType.ARRAY_AGG, element, List.of(inner.leading()))));
        Value empty = ValueArray.get(element, new Value[0], translation.session);
        return translation.coalesce(
                type, List.of(scalar(inner, subplan(inner, arrays), 0), translation.constant(empty, type)));
    }

    RexNode exists(Expression predicate) {
        Inner inner = translate(queryOf(predicate), QueryTranslator.Use.MEMBERS);
        return exists(inner, inner.plan());
    }

    /** UNIQUE holds unless some row occurs twice. Rows with NULLs may be exempt. */
    RexNode unique(UniquePredicate predicate) {
        Inner inner = translate(queryOf(predicate), QueryTranslator.Use.ROWS);
        int width = PlanBuilder.width(inner.plan());
        List<RexNode> present = plans.fields(inner.leading(), width).stream()
                .map(plans::isNotNull)
                .toList();
        RelNode compared = switch (ExpressionAccess.nullsDistinct(predicate)) {
            case DISTINCT -> plans.filter(inner.plan(), plans.and(present));
            case ALL_DISTINCT -> plans.filter(inner.plan(), plans.or(present));
            case NOT_DISTINCT -> inner.plan();
        };
        RelNode counts = plans.aggregate(
                compared, width, List.of(measure(AggregateType.COUNT_ALL, TypeInfo.TYPE_NULL, List.of())));
        RexNode one = translation.constant(ValueBigint.get(1), TypeInfo.TYPE_BIGINT);
        return plans.not(
                exists(inner, plans.filter(counts, predicates.compare(Comparison.BIGGER, plans.field(width), one))));
    }

    private RexNode exists(Inner inner, RelNode rows) {
        Subplan plan = subplan(inner, plans.project(rows, plans.fields(0, inner.leading())));
        return plans.condition(new SubqueryOperator(SubqueryOperator.Use.EXISTS, plan, 0), inner.outerValues());
    }

    RexNode quantified(ConditionInQuery predicate) {
        ExpressionAccess.Quantified quantified = ExpressionAccess.quantified(predicate);
        Query query = queryOf(predicate);
        Expression left = quantified.left();
        List<Expression> tested =
                left instanceof ExpressionList row && !row.isArray() ? Trees.children(left) : List.of(left);
        int compareType = quantified.compareType();
        boolean in = compareType == Comparison.EQUAL && !quantified.all();
        if (tested.size() != query.getColumnCount()
                || (tested.size() > 1
                        && !(in && translation.session.getDatabase().getSettings().optimizeInSelect))
                || compareType > Comparison.BIGGER_EQUAL) {
            throw DeclinedException.unsupported("ANY or ALL with rows, or with IS DISTINCT FROM,");
        }
        translation.indexLookups.checkQuantified(quantified, query);
        Inner inner = translate(query, QueryTranslator.Use.MEMBERS);
        List<RexNode> values = new ArrayList<>();
        List<RexNode> fields = plans.fields(0, inner.leading());
        TypeInfo type = TypeInfo.TYPE_NULL;
        for (Expression value : tested) {
            TypeInfo found = query.getExpressions().get(values.size()).getType();
            if (Predicates.isCollection(value) || ComparisonTypes.isIrregular(value.getType(), found)) {
                throw DeclinedException.unsupported("A subquery that is compared with an array, a row or an ENUM");
            }
            TypeInfo common = ComparisonTypes.common(value.getType(), found);
            type = common == null ? found : common;
            if (in) {
                Deviations.checkSearch(found, type);
                Deviations.checkTimeSearch(value.getType(), found);
            }
            values.add(common == null ? expressions.value(value) : expressions.converted(value, common));
            RexNode field = plans.field(fields.size());
            fields.add(common == null ? field : translation.convert(field, found, common));
        }
        RelNode rows = plans.project(inner.plan(), fields);
        // ALL is the opposite of ANY with the opposite comparison.
        int anyType = quantified.all() ? opposite(compareType) : compareType;
        RexNode any =
                anyType == Comparison.EQUAL ? in(values, inner, rows) : any(values.get(0), anyType, inner, rows, type);
        return predicates.negatedIf(any, quantified.not() != quantified.all());
    }

    private RexNode in(List<RexNode> values, Inner inner, RelNode rows) {
        List<RexNode> operands = new ArrayList<>(values);
        operands.addAll(inner.outerValues());
        return plans.condition(
                new SubqueryOperator(SubqueryOperator.Use.IN, subplan(inner, rows), values.size()), operands);
    }

    /** Some row satisfies an inequality if the smallest or the largest does; failing that, a NULL leaves it unknown. */
    private RexNode any(RexNode value, int compareType, Inner inner, RelNode rows, TypeInfo type) {
        List<Integer> column = List.of(inner.leading());
        Subplan summary = subplan(
                inner,
                plans.aggregate(
                        rows,
                        inner.leading(),
                        List.of(
                                measure(AggregateType.MIN, type, column),
                                measure(AggregateType.MAX, type, column),
                                measure(AggregateType.COUNT, type, column),
                                measure(AggregateType.COUNT_ALL, type, List.of()))));
        RexNode present = scalar(inner, summary, 2);
        RexNode all = scalar(inner, summary, 3);
        RexNode byExtremes = plans.or(List.of(
                predicates.compare(compareType, value, scalar(inner, summary, 0)),
                predicates.compare(compareType, value, scalar(inner, summary, 1)),
                plans.and(List.of(
                        predicates.compare(Comparison.SMALLER, present, all),
                        translation.asCondition(translation.constant(ValueNull.INSTANCE, TypeInfo.TYPE_BOOLEAN))))));
        RexNode zero = translation.constant(ValueBigint.get(0), TypeInfo.TYPE_BIGINT);
        RexNode hasRows =
                plans.condition(SqlStdOperatorTable.IS_TRUE, predicates.compare(Comparison.BIGGER, all, zero));
        return plans.and(List.of(hasRows, byExtremes));
    }

    private PlanBuilder.Measure measure(AggregateType name, TypeInfo type, List<Integer> arguments) {
        return translation.aggregateFunctions.ofFields(name, type, arguments);
    }

    private RexNode scalar(Inner inner, Subplan plan, int column) {
        return plans.value(new SubqueryOperator(SubqueryOperator.Use.SCALAR, plan, column), inner.outerValues());
    }

    private Inner translate(Query query, QueryTranslator.Use use) {
        List<ColumnReference> outer = List.copyOf(translation.references.outerOf(query));
        Correlation correlation = new Correlation(plans.nextSubplan(), outer);
        List<RexNode> outerValues =
                outer.stream().map(expressions.scope()::column).toList();
        return new Inner(new QueryTranslator(translation, correlation).translate(query, use), correlation, outerValues);
    }

    private static Subplan subplan(Inner inner, RelNode plan) {
        return new Subplan(inner.correlation().subplan(), Optimizer.optimize(plan));
    }

    private static Query queryOf(Expression predicate) {
        return Objects.requireNonNull(ExpressionAccess.subqueryOf(predicate));
    }

    private static int opposite(int compareType) {
        return switch (compareType) {
            case Comparison.EQUAL -> Comparison.NOT_EQUAL;
            case Comparison.NOT_EQUAL -> Comparison.EQUAL;
            case Comparison.SMALLER -> Comparison.BIGGER_EQUAL;
            case Comparison.BIGGER_EQUAL -> Comparison.SMALLER;
            case Comparison.BIGGER -> Comparison.SMALLER_EQUAL;
            default -> Comparison.BIGGER;
        };
    }
}
