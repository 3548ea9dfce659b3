package dev.biengine.accelerator.plan;

import org.apache.calcite.plan.RelOptCluster;

/** Evenly spaced whole numbers. The first, the step and how many there are, are constants of the host. */
public final class RangeInput extends Leaf {
    private final int first;
    private final int step;
    private final int count;

    RangeInput(RelOptCluster cluster, int first, int step, int count) {
        super(cluster, 1);
        this.first = first;
        this.step = step;
        this.count = count;
    }

    public int first() {
        return first;
    }

    public int step() {
        return step;
    }

    public int count() {
        return count;
    }
}
