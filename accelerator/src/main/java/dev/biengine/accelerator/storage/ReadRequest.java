package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.source.RowTree;

/**
 * What one read wants of a table.
 *
 * @param warming whether no statement is waiting for it, so that it counts as no use and may displace nothing
 */
record ReadRequest(RowTree tree, int[] columns, SegmentPruner pruner, StatementContext context, boolean warming) {
    /** Wants only the tree's version. */
    static ReadRequest ofNoColumns(RowTree tree, StatementContext context) {
        return new ReadRequest(tree, new int[0], SegmentPruner.NONE, context, false);
    }

    ReadRequest withColumns(int[] others) {
        return new ReadRequest(tree, others, pruner, context, warming);
    }

    /** Visible or not. */
    long entryCount() {
        return tree.entryCount(tree.root());
    }
}
