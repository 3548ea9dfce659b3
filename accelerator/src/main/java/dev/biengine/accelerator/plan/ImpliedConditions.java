package dev.biengine.accelerator.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Finds what a condition implies for some of its fields, so that a scan can filter early. */
public final class ImpliedConditions {

    private ImpliedConditions() {}

    /** From {@code (a1 AND b1) OR (a2 AND b2)}, this derives {@code a1 OR a2} for the fields of {@code a}. */
    public static @Nullable RexNode on(ImmutableBitSet fields, RexNode condition) {
        if (!condition.isA(SqlKind.OR) || Conditions.isCorrelated(condition)) {
            return null;
        }
        List<RexNode> branches = new ArrayList<>();
        for (RexNode branch : RelOptUtil.disjunctions(condition)) {
            List<RexNode> own = RelOptUtil.conjunctions(branch).stream()
                    .filter(conjunct -> RexUtil.containsInputRef(conjunct)
                            && fields.contains(RelOptUtil.InputFinder.bits(conjunct)))
                    .toList();
            if (own.isEmpty()) {
                return null;
            }
            branches.add(RexUtil.composeConjunction(PlanBuilder.REX, own));
        }
        return RexUtil.composeDisjunction(PlanBuilder.REX, branches);
    }
}
