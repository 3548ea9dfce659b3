package dev.biengine.accelerator.plan;

import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** A plan node without inputs. No two are taken to be the same. */
abstract class Leaf extends AbstractRelNode {
    Leaf(RelOptCluster cluster, int width) {
        super(cluster, cluster.traitSetOf(Convention.NONE));
        rowType = PlanTypes.row(width);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("leaf", getId());
    }
}
