package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.value.Domain;
import java.util.List;

/** Some columns of a table as one statement sees them. They stay readable until this is closed. */
public interface TableData extends AutoCloseable {
    /** What holds for the {@code index}th requested column in every slice. The codec is never transient, and the
     * bounds of streamed rows may be wider than they need. */
    Domain domain(int index);

    /** The visible rows in row-key order, less segments that were pruned. No slice is empty. */
    List<Slice> slices();

    /** How many segments the table has, pruned ones included. */
    default int segmentCount() {
        return slices().size();
    }

    /** The encoded size of these columns. */
    long bytes();

    @Override
    void close();
}
