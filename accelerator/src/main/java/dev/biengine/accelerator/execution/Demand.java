package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.plan.PlanBuilder;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What the reader of a plan node needs of it.
 *
 * @param fields the only fields that are read; the others need not be loaded or computed
 * @param ordered whether the order of the rows can show in the result
 * @param hints which rows it has no use for
 */
record Demand(ImmutableBitSet fields, boolean ordered, List<KeyHint> hints) {
    Demand(ImmutableBitSet fields, boolean ordered) {
        this(fields, ordered, List.of());
    }

    static Demand everything(RelNode node, boolean ordered) {
        return new Demand(ImmutableBitSet.range(PlanBuilder.width(node)), ordered);
    }

    /** Also the fields that an expression reads. */
    Demand and(RexNode expression) {
        return new Demand(fields.union(RelOptUtil.InputFinder.bits(expression)), ordered, hints);
    }

    Demand withHints(List<KeyHint> others) {
        return new Demand(fields, ordered, others);
    }

    /** The hints for the input of a projection. */
    List<KeyHint> hintsBelow(Project project) {
        List<KeyHint> below = new ArrayList<>();
        for (KeyHint hint : hints) {
            if (project.getProjects().get(hint.field()) instanceof RexInputRef passed) {
                below.add(hint.forField(passed.getIndex()));
            }
        }
        return below;
    }

    /** The part for an input whose fields are those from {@code from} up to {@code to}. */
    Demand slice(int from, int to) {
        return new Demand(fields.get(from, to).shift(-from), ordered);
    }

    /** Leaves the other columns out, so that nothing stores them. */
    Flow restrict(Flow flow) {
        List<Expression> columns = new ArrayList<>();
        for (int field = 0; field < flow.columns().size(); field++) {
            columns.add(fields.get(field) ? flow.column(field) : Flow.UNUSED);
        }
        return new Flow(flow.rows(), columns);
    }

    /** A node's fields, from a flow that has all of the first {@code leading} and then just the others that are read. */
    Flow spread(Flow flow, int leading, RelNode node) {
        return flow.placedAt(fields.union(ImmutableBitSet.range(leading)), PlanBuilder.width(node));
    }
}
