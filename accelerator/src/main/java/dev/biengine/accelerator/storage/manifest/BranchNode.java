package dev.biengine.accelerator.storage.manifest;

import dev.biengine.accelerator.storage.source.RowTree;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A page with pages under it. Those that are saved leaves without writers, as nearly all of a file's are, take three
 * numbers each and no object: a file's leaves hold so few rows that objects would outweigh the cached columns.
 */
public final class BranchNode extends PageNode {
    /** What a packed leaf takes, with its share of its branch. */
    public static final int PACKED_LEAF_BYTES = 26;

    private static final int OWN_BYTES = BYTES + 40;
    private static final int ARRAY_BYTES = 16;
    private static final PageNode[] NO_NODES = {};
    private static final long[] NO_NUMBERS = {};
    private static final char[] NO_COUNTS = {};

    /** Null where a child is packed; empty if all are. */
    private final @Nullable PageNode[] nodes;
    /** Each packed child's position and first key; empty if none is packed. */
    private final long[] packed;

    private final char[] packedRowCounts;
    private final long lastLeafKey;
    private final long bytes;

    /** Without a page, the node only groups its children, and is never taken for a page. */
    public BranchNode(RowTree tree, @Nullable Object page, PageNode[] children) {
        super(
                page,
                page == null ? RowTree.UNSAVED : tree.position(page),
                rowsOf(children),
                children[0].firstKey(),
                writersOf(children));
        int count = children.length;
        @Nullable PageNode[] unpacked = new PageNode[count];
        long[] numbers = NO_NUMBERS;
        char[] rowCounts = NO_COUNTS;
        long below = 0;
        for (int i = 0; i < count; i++) {
            PageNode child = children[i];
            if (hasPosition()) {
                // They may have been saved after they were read, and no later visit will come below a saved page.
                child.notePositions(tree);
            }
            if (!isPackable(child)) {
                unpacked[i] = child;
                below += child.bytes();
                continue;
            }
            if (rowCounts.length == 0) {
                numbers = new long[2 * count];
                rowCounts = new char[count];
            }
            numbers[2 * i] = child.position();
            numbers[2 * i + 1] = child.firstKey();
            rowCounts[i] = (char) child.rowCount();
        }
        this.nodes = below == 0 ? NO_NODES : unpacked;
        this.packed = numbers;
        this.packedRowCounts = rowCounts;
        this.lastLeafKey = children[count - 1].lastLeafKey();
        long packedBytes = rowCounts.length == 0 ? 0 : 2 * ARRAY_BYTES + (2L * Long.BYTES + Character.BYTES) * count;
        this.bytes = OWN_BYTES + below + packedBytes;
    }

    public int childCount() {
        return Math.max(nodes.length, packedRowCounts.length);
    }

    /** A packed child is a new object each time. */
    public PageNode child(int index) {
        PageNode node = nodes.length == 0 ? null : nodes[index];
        return node != null
                ? node
                : new PageNode(null, packed[2 * index], packedRowCounts[index], packed[2 * index + 1], null);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void notePositions(RowTree tree) {
        if (!hasPosition()) {
            for (PageNode child : nodes) {
                if (child != null) {
                    child.notePositions(tree);
                }
            }
            super.notePositions(tree);
        }
    }

    @Override
    long lastLeafKey() {
        return lastLeafKey;
    }

    private static boolean isPackable(PageNode child) {
        return !(child instanceof BranchNode)
                && child.hasPosition()
                && child.writers() == null
                && child.rowCount() <= Character.MAX_VALUE;
    }

    private static int rowsOf(PageNode[] children) {
        int rows = 0;
        for (PageNode child : children) {
            rows = Math.addExact(rows, child.rowCount());
        }
        return rows;
    }

    private static @Nullable BitSet writersOf(PageNode[] children) {
        BitSet all = new BitSet(0);
        for (PageNode child : children) {
            BitSet writers = child.writers();
            if (writers != null) {
                all.or(writers);
            }
        }
        return all.isEmpty() ? null : all;
    }
}
