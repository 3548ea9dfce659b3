package dev.biengine.accelerator.storage.manifest;

import dev.biengine.accelerator.storage.source.RowTree;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A page with pages under it. */
public final class BranchNode extends PageNode {
    private static final int OWN_BYTES = BYTES + 40;

    private final PageNode[] children;
    private final long lastLeafKey;
    private final long bytes;

    /** Takes over the array. Without a page, the node only groups its children, and is never taken for a page. */
    public BranchNode(RowTree tree, @Nullable Object page, PageNode[] children) {
        super(
                page,
                page == null ? RowTree.UNSAVED : tree.position(page),
                rowsOf(children),
                children[0].firstKey(),
                writersOf(children));
        this.children = children;
        this.lastLeafKey = children[children.length - 1].lastLeafKey();
        long below = 0;
        for (PageNode child : children) {
            below += child.bytes();
            if (hasPosition()) {
                // They may have been saved after they were read, and no later visit will come below a saved page.
                child.notePositions(tree);
            }
        }
        this.bytes = OWN_BYTES + below;
    }

    public int childCount() {
        return children.length;
    }

    public PageNode child(int index) {
        return children[index];
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void notePositions(RowTree tree) {
        if (!hasPosition()) {
            for (PageNode child : children) {
                child.notePositions(tree);
            }
            super.notePositions(tree);
        }
    }

    @Override
    long lastLeafKey() {
        return lastLeafKey;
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
