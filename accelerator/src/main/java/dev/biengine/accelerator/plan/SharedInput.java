package dev.biengine.accelerator.plan;

import org.apache.calcite.plan.RelOptCluster;

/** The result of a plan that is computed once, however many of these read it. */
public final class SharedInput extends Leaf {
    private final Subplan plan;

    SharedInput(RelOptCluster cluster, Subplan plan) {
        super(cluster, PlanBuilder.width(plan.root()));
        this.plan = plan;
    }

    public Subplan plan() {
        return plan;
    }
}
