package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.manifest.BranchNode;
import dev.biengine.accelerator.storage.manifest.PageNode;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.source.RowBatch;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads leaves into one buffer for each of some columns, in one pass. Each thread has one, and reuses it. */
final class RowReader {
    /** Few enough rows to stay in the processor's cache while one column after another is taken from them. */
    private static final int BATCH_ROWS = 192;
    /** Bounds the heap that a thread needs. Further columns take further passes. */
    private static final int COLUMNS_PER_PASS = 32;

    private final RowTree tree;
    private final Columns table;
    private final StatementContext context;
    private final RowBatch batch = new RowBatch();
    private final List<Longs> spareMemory = new ArrayList<>();
    private final List<ColumnBuffer> buffers = new ArrayList<>();
    private @Nullable Object[] values = new Object[BATCH_ROWS];
    private int[] columns = new int[0];

    /** Takes a column's rows, which are valid until it returns. */
    @FunctionalInterface
    interface ColumnSink {
        void accept(int column, ColumnBuffer rows);
    }

    RowReader(RowTree tree, Columns table, StatementContext context) {
        this.tree = tree;
        this.table = table;
        this.context = context;
    }

    /** Runs {@code addLeaves} at least once, and gives each column of the rows that it adds to the sink. */
    void read(int[] wanted, Runnable addLeaves, ColumnSink sink) {
        int from = 0;
        do {
            columns = Arrays.copyOfRange(wanted, from, Math.min(wanted.length, from + COLUMNS_PER_PASS));
            try {
                openBuffers();
                addLeaves.run();
                flush();
                for (int i = 0; i < columns.length; i++) {
                    sink.accept(columns[i], buffers.get(i));
                }
            } finally {
                buffers.forEach(ColumnBuffer::close);
                buffers.clear();
            }
            from += COLUMNS_PER_PASS;
        } while (from < wanted.length);
    }

    /** Adds all the visible rows of a leaf. */
    PageNode addLeaf(Object leaf) {
        int start = makeRoom();
        tree.readLeaf(leaf, batch);
        return PageNode.ofLeaf(tree, leaf, batch.size() - start, batch.takeWriters());
    }

    /** Adds those of the rows {@code from} up to {@code to} that lie under a page, counted from its first. */
    void addRows(Object page, PageNode node, int from, int to) {
        if (node instanceof BranchNode branch) {
            int first = 0;
            for (int i = 0; i < branch.childCount() && first < to; i++) {
                PageNode child = branch.child(i);
                if (first + child.rowCount() > from && child.rowCount() > 0) {
                    addRows(tree.child(page, i), child, from - first, to - first);
                }
                first += child.rowCount();
            }
            return;
        }
        int start = makeRoom();
        tree.readLeaf(page, batch);
        batch.takeWriters();
        if (batch.size() - start != node.rowCount()) {
            throw new IllegalStateException("A page shows other rows than its manifest says");
        }
        batch.remove(start + Math.min(to, node.rowCount()), batch.size());
        batch.remove(start, start + Math.max(from, 0));
    }

    private void openBuffers() {
        for (int i = 0; i < columns.length; i++) {
            if (i == spareMemory.size()) {
                spareMemory.add(new Longs());
            }
            buffers.add(new ColumnBuffer(table.ladder(columns[i]), spareMemory.get(i)));
        }
    }

    private int makeRoom() {
        if (batch.size() >= BATCH_ROWS) {
            flush();
        }
        return batch.size();
    }

    private void flush() {
        context.checkCancelled();
        if (values.length < batch.size()) {
            values = new Object[batch.size() * 2];
        }
        for (int i = 0; i < columns.length; i++) {
            tree.readColumn(batch, columns[i], values);
            buffers.get(i).append(values, batch.size());
        }
        batch.remove(0, batch.size());
    }
}
