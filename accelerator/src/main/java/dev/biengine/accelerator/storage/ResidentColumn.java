package dev.biengine.accelerator.storage;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the cache holds of one column.
 *
 * @param bytes of its chunks and its dictionary
 * @param hits how many scans have read it
 * @param lastUsed null if it has only been warmed
 * @param expression if this is a remembered expression of the column, its text with {@code $0} for the column
 */
public record ResidentColumn(
        int column,
        Encoding encoding,
        long rows,
        long bytes,
        long hits,
        @Nullable Instant lastUsed,
        @Nullable String expression) {
    /** How most of a column's rows are stored. */
    public enum Encoding {
        DICTIONARY,
        RUN_LENGTH,
        FLOAT_BITS,
        FRAME_OF_REFERENCE,
        REMEMBERED
    }
}
