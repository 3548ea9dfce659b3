package dev.biengine.accelerator.join;

import dev.biengine.accelerator.plan.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The equalities of a multi-way join as classes of equal expressions, which also link inputs that no condition does. */
final class Equalities {
    /** An expression that something is equated with, and the fields that it reads. */
    record Side(RexNode expression, ImmutableBitSet fields) {
        static Side of(RexNode expression) {
            return new Side(expression, RelOptUtil.InputFinder.bits(expression));
        }
    }

    /** Expressions that are equal in every row of the result. */
    record EqualSides(List<Side> sides, boolean nullSafe) {
        @Nullable
        Side in(JoinPart part) {
            for (Side side : sides) {
                if (part.canCompute(side)) {
                    return side;
                }
            }
            return null;
        }
    }

    private final List<EqualSides> classes = new ArrayList<>();

    /** Links sides that are known to be equal in the rows so far; following the links leads to one of them. */
    private final Map<RexNode, RexNode> enforced = new HashMap<>();

    private final Set<Set<RexNode>> enforcedNullSafe = new HashSet<>();

    Equalities(List<RexNode> conditions) {
        for (RexNode condition : conditions) {
            if (isEquality(condition)) {
                List<RexNode> operands = ((RexCall) condition).getOperands();
                add(Side.of(operands.get(0)), Side.of(operands.get(1)), condition.isA(SqlKind.IS_NOT_DISTINCT_FROM));
            }
        }
    }

    /** Whether a condition equates two expressions that both read some field. */
    static boolean isEquality(RexNode condition) {
        return (condition.isA(SqlKind.EQUALS) || condition.isA(SqlKind.IS_NOT_DISTINCT_FROM))
                && !Conditions.isCorrelated(condition)
                && ((RexCall) condition).getOperands().stream().allMatch(RexUtil::containsInputRef);
    }

    List<EqualSides> classes() {
        return classes;
    }

    /** Records that a join has kept only the rows in which two sides of a class are equal. */
    void enforce(EqualSides equal, Side left, Side right) {
        if (equal.nullSafe()) {
            enforcedNullSafe.add(Set.of(left.expression(), right.expression()));
            return;
        }
        RexNode leftRoot = root(left.expression());
        RexNode rightRoot = root(right.expression());
        if (!leftRoot.equals(rightRoot)) {
            enforced.put(leftRoot, rightRoot);
        }
    }

    /** Whether the joins so far imply a condition. */
    boolean imply(RexNode condition) {
        if (!isEquality(condition)) {
            return false;
        }
        RexNode left = ((RexCall) condition).getOperands().get(0);
        RexNode right = ((RexCall) condition).getOperands().get(1);
        if (left.equals(right)) {
            return false;
        }
        return root(left).equals(root(right))
                || (condition.isA(SqlKind.IS_NOT_DISTINCT_FROM) && enforcedNullSafe.contains(Set.of(left, right)));
    }

    private RexNode root(RexNode side) {
        RexNode next = enforced.get(side);
        return next == null ? side : root(next);
    }

    private void add(Side left, Side right, boolean nullSafe) {
        Set<Side> sides = new LinkedHashSet<>(List.of(left, right));
        for (Iterator<EqualSides> known = classes.iterator(); !nullSafe && known.hasNext(); ) {
            EqualSides equal = known.next();
            if (!equal.nullSafe()
                    && (equal.sides().contains(left) || equal.sides().contains(right))) {
                sides.addAll(equal.sides());
                known.remove();
            }
        }
        classes.add(new EqualSides(List.copyOf(sides), nullSafe));
    }
}
