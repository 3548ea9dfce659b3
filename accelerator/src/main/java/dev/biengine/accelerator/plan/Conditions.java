package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.function.logic.Conditional;
import dev.biengine.accelerator.function.logic.InList;
import dev.biengine.accelerator.value.Kind;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Questions about the expressions of a plan. */
public final class Conditions {
    private Conditions() {}

    public static boolean isCorrelated(RexNode node) {
        return anyCall(
                node,
                call -> call.getOperator() instanceof SubqueryOperator subquery
                        && call.getOperands().size() > subquery.testedCount());
    }

    /** Whether the node is =, &lt;, &lt;=, &gt; or &gt;=. */
    public static boolean isComparison(RexNode node) {
        return node.isA(SqlKind.EQUALS) || node.isA(SqlKind.ORDER_COMPARISON);
    }

    /** Whether the node calls any of the host's functions, which may be slow or fail. */
    public static boolean callsHost(RexNode node) {
        return anyCall(node, call -> call.getOperator() instanceof ScalarOperator);
    }

    /** Whether the node is a function that makes new strings. */
    public static boolean makesText(RexNode node) {
        return node instanceof RexCall call
                && call.getOperator() instanceof ScalarOperator scalar
                && scalar.type().kind() == Kind.TEXT
                && !(scalar.definition() instanceof Conditional);
    }

    /** Whether the node may be evaluated for values that no row holds. */
    public static boolean isPure(RexNode node) {
        return !anyCall(
                node,
                call -> call.getOperator() instanceof SubqueryOperator
                        || (call.getOperator() instanceof ScalarOperator scalar
                                && scalar.function().runsUserCode()));
    }

    /** Whether the node gives the same for values that are equal but differ in form, such as 1.5 and 1.50. */
    static boolean onlyCompares(RexNode node) {
        return !anyCall(
                node,
                call -> call.getOperator() instanceof SubqueryOperator
                        || (call.getOperator() instanceof ScalarOperator scalar && scalar.definition() != InList.IN));
    }

    private static boolean anyCall(RexNode node, Predicate<RexCall> test) {
        return node instanceof RexCall call
                && (test.test(call) || call.getOperands().stream().anyMatch(operand -> anyCall(operand, test)));
    }
}
