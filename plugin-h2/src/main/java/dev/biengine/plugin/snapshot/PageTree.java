package dev.biengine.plugin.snapshot;

import dev.biengine.accelerator.storage.source.RowBatch;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.storage.source.SourceTable;
import dev.biengine.plugin.internals.SnapshotAccess;
import dev.biengine.plugin.internals.StoreAccess;
import java.util.BitSet;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.Page;
import org.h2.result.SearchRow;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueNull;
import org.h2.value.VersionedValue;
import org.jspecify.annotations.Nullable;

/** The pages of a table's primary index under one root, showing the rows that H2's own cursor would. */
final class PageTree implements RowTree {
    private final Page<Long, VersionedValue<SearchRow>> root;
    private final BitSet seenWriters;
    private final @Nullable PrivateReader privateReader;

    /** {@code seenWriters} are the reader's own transaction and those that were committing. */
    PageTree(Page<Long, VersionedValue<SearchRow>> root, BitSet seenWriters, @Nullable PrivateReader privateReader) {
        this.root = root;
        this.seenWriters = seenWriters;
        this.privateReader = privateReader;
    }

    @Override
    public Object root() {
        return root;
    }

    @Override
    public @Nullable PrivateReader privateReader() {
        return privateReader;
    }

    @Override
    public boolean sees(int writer) {
        return seenWriters.get(writer);
    }

    @Override
    public boolean savesPages() {
        return root.map.getStore().isPersistent() && !root.map.isVolatile();
    }

    @Override
    public long position(Object page) {
        return ifSaved(page(page).getPos());
    }

    @Override
    public long entryCount(Object page) {
        return page(page).getTotalCount();
    }

    @Override
    public long leafBytes() {
        Page<Long, VersionedValue<SearchRow>> page = root;
        while (!page.isLeaf()) {
            page = StoreAccess.childPage(page, page.getRawChildPageCount() / 2);
        }
        return bytesOf(page);
    }

    @Override
    public boolean isLeaf(Object page) {
        return page(page).isLeaf();
    }

    @Override
    public int childCount(Object branch) {
        return page(branch).getRawChildPageCount();
    }

    @Override
    public Object child(Object branch, int index) {
        return StoreAccess.childPage(page(branch), index);
    }

    @Override
    public long childPosition(Object branch, int index) {
        return ifSaved(page(branch).getChildPagePos(index));
    }

    @Override
    public boolean isChildLeaf(Object branch, int index) {
        long position = childPosition(branch, index);
        return position == UNSAVED ? isLeaf(child(branch, index)) : DataUtils.isLeafPosition(position);
    }

    @Override
    public long lowerBound(Object branch, int index) {
        return page(branch).getKey(index - 1);
    }

    @Override
    public long firstKey(Object leaf) {
        return page(leaf).getKey(0);
    }

    @Override
    public void readLeaf(Object leaf, RowBatch rows) {
        Page<Long, VersionedValue<SearchRow>> page = page(leaf);
        rows.addBytes(bytesOf(page));
        for (int i = 0; i < page.getKeyCount(); i++) {
            VersionedValue<SearchRow> entry = page.getValue(i);
            SearchRow row = entry.getCurrentValue();
            if (!entry.isCommitted()) {
                int writer = SnapshotAccess.writerOf(entry);
                rows.addWriter(writer);
                row = sees(writer) ? row : entry.getCommittedValue();
            }
            if (row != null) {
                // A row that was read from the file does not know its key.
                rows.add(page.getKey(i), row);
            }
        }
    }

    @Override
    public void readColumn(RowBatch rows, int column, @Nullable Object[] values) {
        for (int i = 0; i < rows.size(); i++) {
            // A primary key that serves as the row key is in the row as well, with its own type.
            Value value = column == SourceTable.ROW_KEY
                    ? ValueBigint.get(rows.key(i))
                    : ((SearchRow) rows.row(i)).getValue(column);
            values[i] = value instanceof ValueNull ? null : value;
        }
    }

    /** H2 weighs only the pages of a file. In memory, the first row stands for all. */
    private static long bytesOf(Page<Long, VersionedValue<SearchRow>> leaf) {
        SearchRow first = leaf.getMemory() > 0 || leaf.getKeyCount() == 0
                ? null
                : leaf.getValue(0).getCurrentValue();
        return first == null ? leaf.getMemory() : (long) first.getMemory() * leaf.getKeyCount();
    }

    private static long ifSaved(long position) {
        return DataUtils.isPageSaved(position) ? position : UNSAVED;
    }

    @SuppressWarnings("unchecked")
    private static Page<Long, VersionedValue<SearchRow>> page(Object page) {
        return (Page<Long, VersionedValue<SearchRow>>) page;
    }
}
