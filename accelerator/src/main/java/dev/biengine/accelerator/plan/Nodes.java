package dev.biengine.accelerator.plan;

import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Makes Calcite's own nodes, without the metadata that most of its factories would derive. */
final class Nodes {
    private Nodes() {}

    static RelNode filter(RelNode input, RexNode condition) {
        RelOptCluster cluster = input.getCluster();
        return new LogicalFilter(cluster, cluster.traitSet(), input, condition, ImmutableSet.of());
    }

    static RelNode project(RelNode input, List<RexNode> values) {
        RelOptCluster cluster = input.getCluster();
        return new LogicalProject(
                cluster, cluster.traitSet(), List.of(), input, values, PlanTypes.row(values.size()), Set.of());
    }

    static RelNode join(RelNode left, RelNode right, RexNode condition, JoinRelType type) {
        return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
    }

    static RelNode aggregate(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
        RelOptCluster cluster = input.getCluster();
        return new LogicalAggregate(cluster, cluster.traitSet(), List.of(), input, keys, null, calls);
    }

    static RelNode unionAll(List<RelNode> inputs) {
        RelOptCluster cluster = inputs.get(0).getCluster();
        return new LogicalUnion(cluster, cluster.traitSet(), inputs, true);
    }
}
