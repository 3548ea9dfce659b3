package dev.biengine.accelerator.plan;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** Appends a field for each function of a window. The rows keep their order. */
public final class Windowing extends SingleRel {
    private final Window window;

    Windowing(RelNode input, Window window) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.window = window;
        rowType = PlanTypes.row(PlanBuilder.width(input) + window.calls().size());
    }

    public Window window() {
        return window;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Windowing(sole(inputs), window);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("window", window);
    }
}
