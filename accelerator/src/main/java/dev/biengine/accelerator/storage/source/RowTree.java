package dev.biengine.accelerator.storage.source;

import org.jspecify.annotations.Nullable;

/**
 * One reader's view of a table: an immutable B-tree, ordered by row key. Thread-safe.
 *
 * <p>Pages are opaque. Two pages hold the same entries if they are the same object or have the same position. An entry
 * may be the uncommitted work of a <em>writer</em>; the rows that a page shows depend on nothing but its entries and on
 * which of their writers the reader {@linkplain #sees sees}.
 */
public interface RowTree {
    /** The position of a page that has not been written to a file. */
    long UNSAVED = 0;

    /** A transaction that sees other rows than everybody else does. Has value equality. */
    interface PrivateReader {
        boolean hasEnded();
    }

    Object root();

    /** Null for a reader of the latest committed rows. This only guides what is kept: no result depends on it. */
    @Nullable
    PrivateReader privateReader();

    boolean sees(int writer);

    /** Whether unsaved pages get a position in time. */
    boolean savesPages();

    /** May change once, from {@link #UNSAVED}. */
    long position(Object page);

    /** How many entries lie under the page, visible or not. */
    long entryCount(Object page);

    /** About how much heap a leaf takes while it is read. May read the host's file. */
    long leafBytes();

    boolean isLeaf(Object page);

    int childCount(Object branch);

    /** May read the host's file. */
    Object child(Object branch, int index);

    /** Reads no file. May be {@link #UNSAVED} although the child has just been saved. */
    long childPosition(Object branch, int index);

    /** Reads no file. */
    boolean isChildLeaf(Object branch, int index);

    /** A key above those of the earlier children, and not above any of this one's. {@code index} is at least 1. */
    long lowerBound(Object branch, int index);

    /** The key of the first entry, visible or not, of a leaf that has entries. */
    long firstKey(Object leaf);

    /** Adds the leaf's visible rows, their bytes, and the writers of all of its uncommitted entries. */
    void readLeaf(Object leaf, RowBatch rows);

    /** Puts one column of the rows at the start of {@code values}, with null for SQL NULL. */
    void readColumn(RowBatch rows, int column, @Nullable Object[] values);
}
