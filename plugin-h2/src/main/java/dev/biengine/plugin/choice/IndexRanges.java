package dev.biengine.plugin.choice;

import dev.biengine.plugin.internals.ReleaseAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.h2.index.Index;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.db.MVIndex;
import org.h2.mvstore.db.MVTable;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.Table;
import org.h2.value.Value;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;

/** Counts the entries in ranges of one index in logarithmic time, uncommitted ones included. */
final class IndexRanges {
    /** A range of row keys that is this narrow is not worth counting. */
    private static final double NARROW = 500;

    private static final int SAMPLES = 3;

    private final Index index;
    private final MVMap<?, ?> map;
    private @Nullable Sample sample;

    private record Sample(int columns, long indexSize, double rowsPerKey) {}

    private IndexRanges(MVIndex<?, ?> index) {
        this.index = index;
        map = index.getMVMap();
    }

    static List<IndexRanges> of(Table table) {
        List<IndexRanges> indexes = new ArrayList<>(3);
        if (table instanceof MVTable) {
            for (Index index : ReleaseAccess.indexes(table)) {
                if (index instanceof MVIndex<?, ?> stored
                        && !index.getIndexType().isSpatial()) {
                    indexes.add(new IndexRanges(stored));
                }
            }
        }
        return indexes;
    }

    /** Whether its entries are the table's rows. */
    boolean holdsRows() {
        return index.isRowIdIndex();
    }

    int width() {
        return holdsRows() ? 1 : index.getColumns().length;
    }

    int column(int position) {
        return index.getIndexType().isScan() ? SearchRow.ROWID_INDEX : index.getColumns()[position].getColumnId();
    }

    /** Whether that many leading columns tell all rows apart. */
    boolean isUnique(int columns) {
        int needed = holdsRows() ? 1 : index.getUniqueColumnCount();
        return needed > 0 && columns >= needed;
    }

    /** The entries that start with the prefix, and whose next column lies between the bounds. */
    double count(List<Value> prefix, @Nullable Value low, @Nullable Value high) {
        if (holdsRows()) {
            return countRowKeys(low, high);
        }
        boolean descending = prefix.size() < width()
                && (index.getIndexColumns()[prefix.size()].sortType & SortOrder.DESCENDING) != 0;
        return Math.max(
                0,
                position(key(prefix, descending ? low : high, Long.MAX_VALUE))
                        - position(key(prefix, descending ? high : low, Long.MIN_VALUE)));
    }

    /** How many entries share their leading columns. The least of a few samples, so that NULL does not stand for all. */
    double rowsPerKey(int columns) {
        if (isUnique(columns)) {
            return 1;
        }
        long size = map.sizeAsLong();
        Sample known = sample;
        if (known == null
                || known.columns() != columns
                || size > 2 * known.indexSize()
                || 2 * size < known.indexSize()) {
            double least = (double) size;
            for (int i = 1; i <= SAMPLES; i++) {
                if (map.getKey(size * i / (SAMPLES + 1)) instanceof SearchRow entry) {
                    List<Value> prefix = IntStream.range(0, columns)
                            .mapToObj(position -> entry.getValue(column(position)))
                            .toList();
                    least = Math.min(least, count(prefix, null, null));
                }
            }
            known = new Sample(columns, size, least);
            sample = known;
        }
        return known.rowsPerKey();
    }

    private double countRowKeys(@Nullable Value low, @Nullable Value high) {
        if (low instanceof ValueNull || high instanceof ValueNull) {
            return 0;
        }
        double first = low == null ? Double.NEGATIVE_INFINITY : low.getDouble();
        double last = high == null ? Double.POSITIVE_INFINITY : high.getDouble();
        return last - first < NARROW
                ? Math.max(0, last - first + 1)
                : (double) (position((long) last) - position((long) first) + 1);
    }

    /** H2 compares a column that is not set as equal to anything, so the row key says which end is meant. */
    private SearchRow key(List<Value> prefix, @Nullable Value next, long rowKey) {
        SearchRow key = index.getRowFactory().createRow();
        for (int i = 0; i < prefix.size(); i++) {
            key.setValue(column(i), prefix.get(i));
        }
        if (next != null) {
            key.setValue(column(prefix.size()), next);
        }
        key.setKey(rowKey);
        return key;
    }

    @SuppressWarnings("unchecked") // Row keys for the table's own map, and search rows for any other.
    private long position(Object key) {
        long found = ((MVMap<Object, ?>) map).getKeyIndex(key);
        return found < 0 ? -found - 1 : found;
    }
}
