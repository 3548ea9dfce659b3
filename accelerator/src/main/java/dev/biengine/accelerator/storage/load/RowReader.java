package dev.biengine.accelerator.storage.load;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.manifest.BranchNode;
import dev.biengine.accelerator.storage.manifest.PageNode;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.RowBatch;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.value.Codec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads leaves into one buffer for each of some columns, in one pass. Each thread has one, and reuses it. */
public final class RowReader {
    /** Few enough rows to stay in the processor's cache while one column after another is taken from them. */
    private static final int BATCH_ROWS = 192;
    /** Long rows make a batch shorter. */
    private static final int BATCH_BYTES = 256 << 10;
    /** Further columns take further passes. */
    static final int MAX_COLUMNS_PER_PASS = 32;

    private final RowTree tree;
    private final BufferSource newBuffer;
    private final boolean addsEntries;
    private final int columnsPerPass;
    private final int expectedRows;
    private final Cancellation cancellation;
    private final RowBatch batch = new RowBatch();
    private final List<Longs> spareMemory = new ArrayList<>();
    private final List<ColumnBuffer> buffers = new ArrayList<>();
    private @Nullable Object[] values = new Object[BATCH_ROWS];
    private int[] columns = new int[0];
    private Runnable afterBatch = () -> {};

    /** Takes a column's rows, which are valid until it returns. */
    @FunctionalInterface
    public interface ColumnSink {
        void accept(int column, ColumnBuffer rows);
    }

    /** Opens a column's buffer in memory that is reused. */
    @FunctionalInterface
    interface BufferSource {
        ColumnBuffer open(int column, Longs memory);
    }

    /** Leaves the leaves that remain unread. */
    private static final class MayMatch extends RuntimeException {
        MayMatch() {
            super(null, null, false, false);
        }
    }

    /** Without {@code addsEntries}, every value is in its dictionary already, and the reservation is left alone. */
    RowReader(
            RowTree tree,
            BufferSource newBuffer,
            boolean addsEntries,
            int columnsPerPass,
            int expectedRows,
            StatementContext context) {
        this.columnsPerPass = columnsPerPass;
        this.expectedRows = expectedRows;
        this.addsEntries = addsEntries;
        this.tree = tree;
        this.newBuffer = newBuffer;
        this.cancellation = context::checkCancelled;
    }

    /** About what the host's rows of one batch take, with their copies on the way into dictionaries. */
    static long batchBytes(RowTree tree) {
        long leafBytes = tree.leafBytes();
        return 2 * Math.min(BATCH_BYTES + leafBytes, leafBytes * tree.entryCount(tree.root()));
    }

    /**
     * Reads only the columns that the pruner tests, for as long as their bounds rule the rows out. Bounds only widen, so
     * this mostly either reads to the end or gives up after one batch.
     *
     * @return whether the rows are ruled out; only then has the sink been given anything
     */
    public boolean rulesOut(int[] wanted, SegmentPruner pruner, Runnable addLeaves, ColumnSink sink) {
        int[] tested = Arrays.stream(wanted)
                .filter(column -> pruner.tests(column) && !isCoded(column))
                .limit(columnsPerPass)
                .toArray();
        if (tested.length == 0 || tested.length == wanted.length) {
            return false;
        }
        Statistics[] seen = new Statistics[tested.length];
        Codec[] seenIn = new Codec[tested.length];
        afterBatch = () -> {
            boolean mayMatch = true;
            for (int i = 0; i < tested.length; i++) {
                Longs rows = buffers.get(i).rows();
                Format format = buffers.get(i).format();
                // A wider format gives the earlier rows other longs too.
                seen[i] = format.codec().equals(seenIn[i])
                        ? seen[i].plus(Statistics.of(rows, rows.size() - batch.size(), rows.size()))
                        : Statistics.of(rows, 0, rows.size());
                seenIn[i] = format.codec();
                mayMatch &= pruner.mayMatch(tested[i], seen[i].toDomain(format.type(), format.codec()));
            }
            if (mayMatch) {
                throw new MayMatch();
            }
        };
        try {
            read(tested, addLeaves, sink);
            return true;
        } catch (MayMatch e) {
            batch.clear();
            return false;
        } finally {
            afterBatch = () -> {};
        }
    }

    /** Runs {@code addLeaves} at least once, and gives each column of the rows that it adds to the sink. */
    public void read(int[] wanted, Runnable addLeaves, ColumnSink sink) {
        int from = 0;
        do {
            columns = Arrays.copyOfRange(wanted, from, Math.min(wanted.length, from + columnsPerPass));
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
            from += columnsPerPass;
        } while (from < wanted.length);
    }

    /** Adds all the visible rows of a leaf. */
    public PageNode addLeaf(Object leaf) {
        int start = makeRoom();
        tree.readLeaf(leaf, batch);
        return PageNode.ofLeaf(tree, leaf, batch.size() - start, batch.takeWriters());
    }

    /** Adds the rows {@code from} up to {@code to} of the tree's version. */
    void addRows(Version version, int from, int to) {
        addRows(tree.root(), version.manifest().root(), from, to);
    }

    /** Adds those of the rows {@code from} up to {@code to} that lie under a page, counted from its first. */
    private void addRows(Object page, PageNode node, int from, int to) {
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

    /** Codes say nothing of order, and would fill a dictionary with values that nobody wants. */
    private boolean isCoded(int column) {
        try (ColumnBuffer buffer = newBuffer.open(column, new Longs())) {
            return buffer.format().codec() instanceof Codec.Coded;
        }
    }

    private void openBuffers() {
        for (int i = 0; i < columns.length; i++) {
            if (i == spareMemory.size()) {
                spareMemory.add(new Longs(expectedRows));
            }
            buffers.add(newBuffer.open(columns[i], spareMemory.get(i)));
        }
    }

    private int makeRoom() {
        if (batch.size() >= BATCH_ROWS || batch.bytes() >= BATCH_BYTES) {
            flush();
        }
        return batch.size();
    }

    private void flush() {
        cancellation.check();
        if (values.length < batch.size()) {
            values = new Object[batch.size() * 2];
        }
        for (int i = 0; i < columns.length; i++) {
            tree.readColumn(batch, columns[i], values);
            buffers.get(i).append(values, batch.size());
            if (addsEntries) {
                buffers.get(i).format().growAhead(cancellation);
            }
        }
        afterBatch.run();
        Arrays.fill(values, 0, batch.size(), null);
        batch.clear();
    }
}
