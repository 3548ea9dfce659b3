package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.value.ValueType;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Rows of constants. */
public final class ValuesInput extends Leaf {
    private final List<ValueType> types;
    private final List<List<Integer>> rows;

    ValuesInput(RelOptCluster cluster, List<ValueType> types, List<List<Integer>> rows) {
        super(cluster, types.size());
        this.types = types;
        this.rows = rows;
    }

    public List<ValueType> types() {
        return types;
    }

    /** The constants' numbers with the host. Each has its column's type. */
    public List<List<Integer>> rows() {
        return rows;
    }
}
