package dev.biengine.accelerator.join;

import dev.biengine.accelerator.pipeline.Flow;
import org.apache.calcite.util.ImmutableBitSet;

/** Some inputs of a multi-way join that are joined already. Its columns are numbered as in the whole join. */
final class JoinPart {
    /** The fields of the inputs that this part covers. */
    ImmutableBitSet fields;

    Flow flow;

    /** The size of the table that this part scans, before any filter. */
    final double tableRows;

    JoinPart(ImmutableBitSet fields, Flow flow) {
        this.fields = fields;
        this.flow = flow;
        tableRows = Math.max(1, flow.rows().sourceRows());
    }

    double rows() {
        return flow.rows().estimatedRows();
    }

    /** Whether a side of an equality can be computed from the columns that this part still has. */
    boolean canCompute(Equalities.Side side) {
        if (!fields.contains(side.fields())) {
            return false;
        }
        for (int field : side.fields()) {
            if (flow.column(field) == Flow.UNUSED) {
                return false;
            }
        }
        return true;
    }
}
