package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.plan.CorrelatedFilter;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.ScalarOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Finds the columns in which equal values can differ in form, as 'a' and 'A' or 1.5 and 1.50 do. A group, MIN or MAX
 * keeps the first of those, so the order of their rows shows.
 */
final class Forms {
    private Forms() {}

    static boolean vary(Expression column) {
        return !column.domain().isOrdered() && !column.domain().type().hasOneFormPerValue();
    }

    /** Whether a field is the result of a function whose forms may vary. A sort below it cannot see that. */
    static boolean varyInComputed(RelNode node, int field) {
        if (node instanceof Project project) {
            RexNode value = project.getProjects().get(field);
            return value instanceof RexInputRef passed
                    ? varyInComputed(project.getInput(), passed.getIndex())
                    : value instanceof RexCall call
                            && call.getOperator() instanceof ScalarOperator function
                            && !function.type().hasOneFormPerValue();
        }
        boolean passesFields = node instanceof Filter
                || node instanceof CorrelatedFilter
                || node instanceof Ordering
                || node instanceof Union;
        return passesFields && node.getInputs().stream().anyMatch(input -> varyInComputed(input, field));
    }
}
