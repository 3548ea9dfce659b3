package dev.biengine.accelerator.plan;

import org.apache.calcite.plan.RelOptCluster;

/** The distinct combinations of outer values that a subquery runs for: a number from zero, and then the values. */
public final class CorrelationInput extends Leaf {
    private final int subplan;

    CorrelationInput(RelOptCluster cluster, int subplan, int outerValues) {
        super(cluster, 1 + outerValues);
        this.subplan = subplan;
    }

    public int subplan() {
        return subplan;
    }
}
