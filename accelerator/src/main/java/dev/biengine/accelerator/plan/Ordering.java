package dev.biengine.accelerator.plan;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** ORDER BY, OFFSET and FETCH. */
public final class Ordering extends SingleRel {
    private final Order order;

    Ordering(RelNode input, Order order) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.order = order;
    }

    public Order order() {
        return order;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Ordering(sole(inputs), order);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("order", order);
    }
}
