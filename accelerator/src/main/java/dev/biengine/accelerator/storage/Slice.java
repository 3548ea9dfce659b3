package dev.biengine.accelerator.storage;

import org.jspecify.annotations.Nullable;

/**
 * Consecutive live rows of one segment, {@code from} up to {@code to}.
 *
 * @param chunks the segment's columns, in the order that {@link TableSnapshot#load} was asked for them; slices of one
 *     segment share this array. Empty if there is a stream.
 * @param stream where the rows come from, if they are not held in chunks
 */
public record Slice(
        ColumnChunk[] chunks, int from, int to, @Nullable RowStream stream) {
    public Slice(ColumnChunk[] chunks, int from, int to) {
        this(chunks, from, to, null);
    }

    public int rowCount() {
        return to - from;
    }

    public Bounds bounds(int index) {
        return stream == null ? chunks[index] : stream.bounds(index);
    }

    /** Other rows of the same segment. */
    public Slice withRows(int otherFrom, int otherTo) {
        return new Slice(chunks, otherFrom, otherTo, stream);
    }
}
