package dev.biengine.accelerator.storage.manifest;

import dev.biengine.accelerator.storage.source.RowTree;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one host page: who it is and how many rows it showed, never its contents. A saved page is known
 * by its position. An unsaved one is held weakly, or the cache would keep a truncated table alive.
 */
public sealed class PageNode extends WeakReference<Object> permits BranchNode {
    /** The node and its slot in its parent, with compressed references. */
    public static final int BYTES = 60;

    private final int rowCount;
    private final long firstKey;
    private final @Nullable BitSet writers;
    private volatile long position;

    PageNode(@Nullable Object page, long position, int rowCount, long firstKey, @Nullable BitSet writers) {
        super(position == RowTree.UNSAVED ? page : null);
        this.position = position;
        this.rowCount = rowCount;
        this.firstKey = firstKey;
        this.writers = writers;
    }

    /** Describes a leaf that showed {@code rowCount} rows and holds uncommitted entries of {@code writers}. */
    public static PageNode ofLeaf(RowTree tree, Object leaf, int rowCount, @Nullable BitSet writers) {
        long firstKey = tree.entryCount(leaf) == 0 ? Long.MIN_VALUE : tree.firstKey(leaf);
        return new PageNode(leaf, tree.position(leaf), rowCount, firstKey, writers);
    }

    public final int rowCount() {
        return rowCount;
    }

    /** The memory of this node and of all below it. */
    public long bytes() {
        return BYTES;
    }

    /** Exchanges weak references for the positions of pages saved since, before the host lets go of them. */
    public void notePositions(RowTree tree) {
        Object page = get();
        if (page != null && tree.position(page) != RowTree.UNSAVED) {
            position = tree.position(page);
            clear();
        }
    }

    /** Guides the search for a page. No result depends on it. */
    final long firstKey() {
        return firstKey;
    }

    /** The first key of the last leaf. */
    long lastLeafKey() {
        return firstKey;
    }

    /** Who has uncommitted entries under this page. Do not modify. */
    final @Nullable BitSet writers() {
        return writers;
    }

    final long position() {
        return position;
    }

    final boolean hasPosition() {
        return position != RowTree.UNSAVED;
    }

    final boolean isAt(long savedPosition, RowTree tree) {
        // In this order, since notePositions sets the position before it clears the reference.
        Object page = get();
        return savedPosition != RowTree.UNSAVED
                && (position == savedPosition || (page != null && tree.position(page) == savedPosition));
    }

    final boolean is(Object page, RowTree tree) {
        return refersTo(page) || isAt(tree.position(page), tree);
    }
}
