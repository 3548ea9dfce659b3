package dev.biengine.accelerator.plan;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** A tree of inner joins is one join of many inputs, whose order is chosen as it runs. */
public final class InnerJoins {
    private InnerJoins() {}

    /** Lists the inputs, and the conditions over their fields, which are numbered one input after the other. */
    public static void flatten(Join root, List<RelNode> inputs, List<RexNode> conditions) {
        flatten(root, 0, inputs, List.of(), conditions);
    }

    private static void flatten(
            RelNode node, int offset, List<RelNode> inputs, List<RexNode> above, List<RexNode> conditions) {
        if (!(node instanceof Join join)
                || (join.getJoinType() != JoinRelType.INNER && !rejectsUnmatched(above, join, offset))) {
            inputs.add(node);
            return;
        }
        List<RexNode> own = RelOptUtil.conjunctions(RexUtil.shift(join.getCondition(), offset));
        List<RexNode> known = Stream.concat(above.stream(), own.stream()).toList();
        flatten(join.getLeft(), offset, inputs, known, conditions);
        flatten(join.getRight(), offset + PlanBuilder.width(join.getLeft()), inputs, known, conditions);
        conditions.addAll(own);
    }

    /** A left join is as good as an inner one if a join above it equates a field of its right side. */
    private static boolean rejectsUnmatched(List<RexNode> above, Join left, int offset) {
        int from = offset + PlanBuilder.width(left.getLeft());
        int to = offset + PlanBuilder.width(left);
        return !Conditions.isCorrelated(left.getCondition())
                && above.stream()
                        .filter(condition -> condition.isA(SqlKind.EQUALS))
                        .flatMap(equality -> ((RexCall) equality).getOperands().stream())
                        .anyMatch(side ->
                                side instanceof RexInputRef field && field.getIndex() >= from && field.getIndex() < to);
    }
}
