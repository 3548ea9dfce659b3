package dev.biengine.accelerator.plan;

import java.util.List;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/**
 * Pushes every condition as close to the tables as it may go. What depends on the data, such as the order of joins, is
 * left to execution, where the statistics are exact.
 */
public final class Optimizer {
    /** Calcite's simplifier would apply Calcite's semantics. */
    private static final RelBuilderFactory PLAIN_BUILDER = RelBuilder.proto(Contexts.of(RelBuilder.Config.DEFAULT
            .withSimplify(false)
            .withPruneInputOfAggregate(false)
            .withBloat(-1)));

    private static final HepProgram PUSH_DOWN = HepProgram.builder()
            .addRuleCollection(List.of(
                    plain(CoreRules.FILTER_INTO_JOIN.config),
                    plain(CoreRules.JOIN_CONDITION_PUSH.config),
                    plain(CoreRules.FILTER_MERGE.config),
                    plain(CoreRules.FILTER_PROJECT_TRANSPOSE.config),
                    plain(CoreRules.FILTER_SET_OP_TRANSPOSE.config),
                    plain(FilterAggregateTransposeRule.Config.DEFAULT.withOperandSupplier(filter -> filter.operand(
                                    Filter.class)
                            .predicate(node -> Conditions.onlyCompares(node.getCondition()))
                            .oneInput(aggregate -> aggregate
                                    .operand(Aggregate.class)
                                    .predicate(node -> node.getGroupCount() > 0)
                                    .anyInputs()))),
                    new PushFilterThroughOrdering()))
            .build();

    private static final PlanCache CACHE = new PlanCache(Optimizer::pushDown);

    private Optimizer() {}

    public static RelNode optimize(RelNode plan) {
        return hasMovableCondition(plan) ? CACHE.optimize(plan) : plan;
    }

    static RelNode pushDown(RelNode plan) {
        HepPlanner planner = new HepPlanner(PUSH_DOWN);
        planner.setRoot(plan);
        return planner.findBestExp();
    }

    private static RelOptRule plain(RelRule.Config config) {
        return config.withRelBuilderFactory(PLAIN_BUILDER).toRule();
    }

    private static boolean hasMovableCondition(RelNode node) {
        return node instanceof Join
                || (node instanceof Filter filter && !(filter.getInput() instanceof Leaf))
                || node.getInputs().stream().anyMatch(Optimizer::hasMovableCondition);
    }
}
