package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.PlanBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Opens the inputs of a join. A grouping runs as it is opened, so it is first told which keys the others have. */
final class JoinInputs {
    private final Executor executor;
    private final List<RelNode> inputs;
    private final List<RexNode> conditions;
    private final Demand demand;
    /** Each input's first field, and then the number of fields. */
    private final int[] offsets;

    private final Map<Integer, Flow> opened = new TreeMap<>();

    /** The conditions and the demand number the fields one input after the other. */
    JoinInputs(Executor executor, List<RelNode> inputs, List<RexNode> conditions, Demand demand) {
        this.executor = executor;
        this.inputs = inputs;
        this.conditions = conditions;
        this.demand =
                new Demand(demand.fields().union(RelOptUtil.InputFinder.bits(conditions, null)), demand.ordered());
        offsets = new int[inputs.size() + 1];
        for (int input = 0; input < inputs.size(); input++) {
            offsets[input + 1] = offsets[input] + PlanBuilder.width(inputs.get(input));
        }
    }

    /** For an inner join, in which any input may narrow any other. */
    List<Flow> openGroupingsLast() {
        for (int input = 0; input < inputs.size(); input++) {
            if (!groups(inputs.get(input))) {
                open(input);
            }
        }
        return openInOrder();
    }

    /** For a left join, in which only the left side may narrow the right. */
    List<Flow> openInOrder() {
        for (int input = 0; input < inputs.size(); input++) {
            if (!opened.containsKey(input)) {
                open(input);
            }
        }
        return List.copyOf(opened.values());
    }

    private void open(int input) {
        Demand own = demand.slice(offsets[input], offsets[input + 1]);
        opened.put(input, executor.open(inputs.get(input), own.withHints(hintsFor(input))));
    }

    private List<KeyHint> hintsFor(int input) {
        List<KeyHint> hints = new ArrayList<>();
        for (RexNode condition : conditions) {
            for (int side = 0; side < 2 && condition.isA(SqlKind.EQUALS); side++) {
                List<RexNode> sides = ((RexCall) condition).getOperands();
                if (sides.get(side) instanceof RexInputRef own
                        && inputOf(own) == input
                        && sides.get(1 - side) instanceof RexInputRef other) {
                    Flow flow = opened.get(inputOf(other));
                    if (flow != null) {
                        hints.add(new KeyHint(
                                own.getIndex() - offsets[input],
                                flow.rows(),
                                flow.column(other.getIndex() - offsets[inputOf(other)])));
                    }
                }
            }
        }
        return hints;
    }

    private int inputOf(RexInputRef field) {
        int input = 0;
        while (offsets[input + 1] <= field.getIndex()) {
            input++;
        }
        return input;
    }

    /** Whether a hint can reach a grouping. */
    private static boolean groups(RelNode node) {
        boolean passesHints =
                node instanceof Project || node instanceof Filter || node instanceof Ordering || node instanceof Union;
        return node instanceof Aggregate aggregate
                ? aggregate.getGroupCount() > 0
                : passesHints && node.getInputs().stream().anyMatch(JoinInputs::groups);
    }
}
