package dev.biengine.accelerator.window;

import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Column;
import org.jspecify.annotations.Nullable;

/** An aggregate whose results can be aggregated again, over frames: the host combines a segment tree's nodes. */
final class HostTree {
    private static final int BYTES_PER_ROW = 200;

    private final HostAggregate host;
    private final @Nullable Object[] nodes;
    private final @Nullable Object[] argument = new Object[1];

    private HostTree(HostAggregate host, Column values, SortedRows rows) {
        this.host = host;
        int size = values.size();
        nodes = new Object[2 * size];
        for (int position = 0; position < size; position++) {
            nodes[size + position] = values.value(position);
        }
        for (int node = size - 1; node > 0; node--) {
            rows.checkCancelled(node);
            Object state = host.start();
            add(state, 2 * node);
            add(state, 2 * node + 1);
            nodes[node] = host.result(state);
        }
    }

    static Column compute(AggregateFunction function, Column values, SortedRows rows, Frames frames) {
        rows.resources().memory().reserve((long) BYTES_PER_ROW * rows.size());
        HostTree tree = new HostTree(function.host(), values, rows);
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        return rows.resources().encode(function.type(), rows.size(), position -> {
            Object state = tree.host.start();
            SegmentTree.forEachNode(
                    rows.size(), bounds, frames.ranges(position, bounds), node -> tree.add(state, node));
            return tree.host.result(state);
        });
    }

    private void add(Object state, int node) {
        argument[0] = nodes[node];
        host.add(state, argument);
    }
}
