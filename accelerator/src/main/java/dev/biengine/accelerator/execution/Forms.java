package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.plan.AggregateOperator;
import dev.biengine.accelerator.plan.CorrelatedFilter;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.plan.SubqueryOperator;
import dev.biengine.accelerator.plan.Windowing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/**
 * Finds the columns in which equal values can differ in form, as 'a' and 'A' or 1.5 and 1.50 do. A group, MIN or MAX
 * keeps the first of those, so the order of their rows shows.
 */
final class Forms {
    private record SharedField(int plan, int field) {}

    private Forms() {}

    static boolean vary(Expression column) {
        return !column.domain().isOrdered() && !column.domain().type().hasOneFormPerValue();
    }

    /** Whether a key or one of these calls picks among computed values whose forms may vary. A sort below cannot see that. */
    static boolean varyInPicked(Aggregate aggregate, List<AggregateCall> calls) {
        return Stream.concat(
                        aggregate.getGroupSet().asList().stream(),
                        calls.stream()
                                .filter(call ->
                                        AggregateOperator.functionOf(call).showsForms())
                                .flatMap(call -> call.getArgList().stream()))
                .anyMatch(field -> varyInComputed(aggregate.getInput(), field, new HashSet<>()));
    }

    private static boolean varyInComputed(RelNode node, int field, Set<SharedField> seen) {
        if (node instanceof Project project) {
            RexNode value = project.getProjects().get(field);
            return value instanceof RexInputRef passed
                    ? varyInComputed(project.getInput(), passed.getIndex(), seen)
                    : value instanceof RexCall call && varyInResultOf(call.getOperator());
        } else if (node instanceof Windowing windowing) {
            int call = field - PlanBuilder.width(windowing.getInput());
            return call < 0
                    ? varyInComputed(windowing.getInput(), field, seen)
                    : !windowing.window().calls().get(call).type().hasOneFormPerValue();
        } else if (node instanceof SharedInput shared) {
            return seen.add(new SharedField(shared.plan().number(), field))
                    && varyInComputed(shared.plan().root(), field, seen);
        }
        boolean passesFields = node instanceof Filter
                || node instanceof CorrelatedFilter
                || node instanceof Ordering
                || node instanceof Union;
        return passesFields && node.getInputs().stream().anyMatch(input -> varyInComputed(input, field, seen));
    }

    /** The plan does not know the type of a subquery's value. */
    private static boolean varyInResultOf(SqlOperator operator) {
        return operator instanceof ScalarOperator function
                ? !function.type().hasOneFormPerValue()
                : operator instanceof SubqueryOperator subquery && subquery.use() == SubqueryOperator.Use.SCALAR;
    }
}
