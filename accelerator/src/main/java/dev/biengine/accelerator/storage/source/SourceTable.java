package dev.biengine.accelerator.storage.source;

import dev.biengine.accelerator.value.ValueType;
import java.util.function.Consumer;

/** A table of the host whose columns keep their types for as long as this object is in use. Thread-safe. */
public interface SourceTable {
    /** The column number of the row key. The table's own columns are numbered from zero. */
    int ROW_KEY = -1;

    /** For messages. */
    String name();

    ValueType type(int column);

    /** False once the table has been dropped. */
    boolean exists();

    /** Shows {@code reader} the table's committed rows as they are now. The tree is readable until it returns. */
    void readLatest(Consumer<RowTree> reader);

    /** Reports that a statement scans these columns, each with the demand at its index. Warming is no scan. */
    void scanned(int[] columns, ColumnDemand[] demands);
}
