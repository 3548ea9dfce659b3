package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.PlanBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.Query;
import org.h2.command.query.SelectUnion;
import org.h2.expression.aggregate.AggregateType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBoolean;
import org.jspecify.annotations.Nullable;

/** Translates UNION, INTERSECT and EXCEPT. All but UNION ALL are a grouping of both sides' rows. */
final class SetOperations {
    private final Translation translation;
    private final PlanBuilder plans;
    private final Correlation correlation;
    private final int leading;

    SetOperations(Translation translation, Correlation correlation) {
        this.translation = translation;
        this.correlation = correlation;
        plans = translation.plans;
        leading = correlation.leadingFields();
    }

    Output translate(SelectUnion union) {
        int end = leading + union.getColumnCount();
        List<RexNode> columns = plans.fields(leading, end);
        SelectUnion.UnionType type = union.getUnionType();
        if (type == SelectUnion.UnionType.UNION_ALL || type == SelectUnion.UnionType.UNION) {
            List<RelNode> sides = new ArrayList<>();
            collectSides(union, union, sides);
            RelNode all = plans.unionAll(sides);
            return type == SelectUnion.UnionType.UNION_ALL
                    ? new Output(all, columns, List.of())
                    : new Output(plans.aggregate(all, end, List.of()), columns, columns);
        }
        RelNode left = side(union, union.getLeft(), ValueBoolean.FALSE);
        RelNode right = side(union, union.getRight(), ValueBoolean.TRUE);
        boolean intersect = type == SelectUnion.UnionType.INTERSECT;
        // Of equal rows that differ in form, INTERSECT keeps the right side's.
        RelNode groups = plans.aggregate(
                plans.unionAll(intersect ? List.of(right, left) : List.of(left, right)),
                end,
                Stream.of(AggregateType.MIN, AggregateType.MAX)
                        .map(extreme ->
                                translation.aggregateFunctions.ofFields(extreme, TypeInfo.TYPE_BOOLEAN, List.of(end)))
                        .toList());
        RexNode inLeft = plans.not(translation.asCondition(plans.field(end)));
        RexNode inRight = translation.asCondition(plans.field(end + 1));
        RexNode wanted = intersect ? plans.and(List.of(inLeft, inRight)) : plans.not(inRight);
        return new Output(plans.filter(groups, wanted), columns, columns);
    }

    /** A chain of the same operator is one union, so that no row is copied once for each link. */
    private void collectSides(SelectUnion root, SelectUnion link, List<RelNode> sides) {
        for (Query side : List.of(link.getLeft(), link.getRight())) {
            if (side instanceof SelectUnion inner && continues(root, inner)) {
                collectSides(root, inner, sides);
            } else {
                sides.add(side(root, side, null));
            }
        }
    }

    private static boolean continues(SelectUnion root, SelectUnion inner) {
        return inner.getUnionType() == root.getUnionType()
                && !inner.hasOrder()
                && !inner.isStandardDistinct()
                && inner.getOffset() == null
                && inner.getFetch() == null
                && IntStream.range(0, root.getColumnCount())
                        .allMatch(column -> typeOf(inner, column).getValueType()
                                == typeOf(root, column).getValueType());
    }

    /** A side's rows in the union's types, followed by the mark if there is one. */
    private RelNode side(SelectUnion union, Query side, @Nullable Value mark) {
        QueryTranslator.Use use = union.getUnionType() == SelectUnion.UnionType.UNION_ALL
                ? QueryTranslator.Use.ROWS
                : QueryTranslator.Use.MEMBERS;
        RelNode rows = new QueryTranslator(translation, correlation).translate(side, use);
        List<RexNode> fields = plans.fields(0, leading);
        for (int column = 0; column < union.getColumnCount(); column++) {
            fields.add(translation.convert(plans.field(leading + column), typeOf(side, column), typeOf(union, column)));
        }
        if (mark != null) {
            fields.add(translation.constant(mark, mark.getType()));
        }
        return plans.project(rows, fields);
    }

    private static TypeInfo typeOf(Query query, int column) {
        return query.getExpressions().get(column).getType();
    }
}
