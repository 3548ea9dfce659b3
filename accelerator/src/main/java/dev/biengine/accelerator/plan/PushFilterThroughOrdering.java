package dev.biengine.accelerator.plan;

import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/**
 * Turns {@code Filter(Ordering(x))} into {@code Ordering(Filter(x))}. Safe only if the ordering keeps every row.
 */
final class PushFilterThroughOrdering extends RelRule<FixedRuleConfig> {
    PushFilterThroughOrdering() {
        super(new FixedRuleConfig(
                "PushFilterThroughOrdering",
                filter -> filter.operand(Filter.class)
                        .oneInput(ordering -> ordering.operand(Ordering.class)
                                .predicate(node -> node.order().limit() == Order.NO_LIMIT)
                                .anyInputs())));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        Filter filter = call.rel(0);
        Ordering ordering = call.rel(1);
        RelNode pushed = filter.copy(filter.getTraitSet(), ordering.getInput(), filter.getCondition());
        call.transformTo(ordering.copy(ordering.getTraitSet(), List.of(pushed)));
    }
}
