package dev.biengine.accelerator.plan;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexNode;

/**
 * A filter with a correlated subquery. No rule pushes it down, because the subquery's cost grows with the number of
 * outer values that reach it.
 */
public final class CorrelatedFilter extends SingleRel {
    private final RexNode condition;

    CorrelatedFilter(RelNode input, RexNode condition) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.condition = condition;
    }

    public RexNode condition() {
        return condition;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new CorrelatedFilter(sole(inputs), condition);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("condition", condition);
    }
}
