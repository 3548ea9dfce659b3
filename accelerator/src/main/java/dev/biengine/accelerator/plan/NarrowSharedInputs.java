package dev.biengine.accelerator.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Gives a plan that several readers share the comparisons that some reader's filter will make in any case.
 *
 * <pre>
 * Filter(year = 1, Shared(p)), Filter(year = 2, Shared(p))
 * Filter(year = 1, Shared(q)), Filter(year = 2, Shared(q)), where q = Filter(year = 1 OR year = 2, p)
 * </pre>
 *
 * <p>This is safe if every reader compares the same field, and none lies in a subquery or in another shared plan, which
 * are not rewritten.
 */
public final class NarrowSharedInputs {
    /** For each shared plan, what each reader keeps. */
    private final Map<Integer, List<RexNode>> kept = new HashMap<>();

    private final Set<Integer> visited = new HashSet<>();
    private final Map<Integer, Subplan> narrowed = new HashMap<>();

    private NarrowSharedInputs() {}

    /** The plan is optimized. The shared plans whose numbers are {@code fixed} stay as they are. */
    public static RelNode apply(RelNode plan, Set<Integer> fixed) {
        NarrowSharedInputs rule = new NarrowSharedInputs();
        rule.findReaders(plan, List.of(), true);
        rule.kept.keySet().removeAll(fixed);
        return rule.kept.isEmpty() ? plan : rule.rewrite(plan);
    }

    private void findReaders(RelNode node, List<RexNode> conditions, boolean rewritten) {
        if (node instanceof SharedInput shared) {
            List<RexNode> comparisons = conditions.stream()
                    .filter(condition -> rewritten && Conditions.onlyCompares(condition))
                    .toList();
            kept.computeIfAbsent(shared.plan().number(), number -> new ArrayList<>())
                    .add(RexUtil.composeConjunction(PlanBuilder.REX, comparisons));
            findReadersIn(shared.plan());
        }
        RexShuttle subqueries = new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                if (call.getOperator() instanceof SubqueryOperator subquery) {
                    findReadersIn(subquery.plan());
                }
                return super.visitCall(call);
            }
        };
        node.accept(subqueries);
        if (node instanceof CorrelatedFilter filter) {
            filter.condition().accept(subqueries);
        }
        List<RexNode> own = node instanceof Filter filter ? RelOptUtil.conjunctions(filter.getCondition()) : List.of();
        node.getInputs().forEach(input -> findReaders(input, own, rewritten));
    }

    private void findReadersIn(Subplan plan) {
        if (visited.add(plan.number())) {
            findReaders(plan.root(), List.of(), false);
        }
    }

    private RelNode rewrite(RelNode node) {
        if (node instanceof SharedInput shared) {
            Subplan plan = narrowed.computeIfAbsent(shared.plan().number(), number -> narrow(shared.plan()));
            return new SharedInput(node.getCluster(), plan);
        }
        return node.getInputs().isEmpty()
                ? node
                : node.copy(
                        node.getTraitSet(),
                        node.getInputs().stream().map(this::rewrite).toList());
    }

    private Subplan narrow(Subplan plan) {
        RexNode any = RexUtil.composeDisjunction(PlanBuilder.REX, kept.getOrDefault(plan.number(), List.of()));
        RelNode root = plan.root();
        List<RexNode> implied = IntStream.range(0, PlanBuilder.width(root))
                .mapToObj(field -> ImpliedConditions.on(ImmutableBitSet.of(field), any))
                .filter(Objects::nonNull)
                .toList();
        if (implied.isEmpty()) {
            return plan;
        }
        RexNode condition = RexUtil.composeConjunction(PlanBuilder.REX, implied);
        return new Subplan(plan.number(), Optimizer.optimize(Nodes.filter(root, condition)));
    }
}
