package dev.biengine.accelerator.plan;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Some columns of one of the host's tables, in row-key order. */
public final class TableInput extends Leaf {
    private final int table;
    private final List<Integer> columns;

    TableInput(RelOptCluster cluster, int table, List<Integer> columns) {
        super(cluster, columns.size());
        this.table = table;
        this.columns = columns;
    }

    /** The table's number with the host. */
    public int table() {
        return table;
    }

    /** For each field, the column's number in the table. */
    public List<Integer> columns() {
        return columns;
    }
}
