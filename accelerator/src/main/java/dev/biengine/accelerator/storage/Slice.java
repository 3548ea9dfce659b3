package dev.biengine.accelerator.storage;

/**
 * Consecutive live rows of one segment, {@code from} up to {@code to}.
 *
 * @param chunks the segment's columns, in the order that {@link TableSnapshot#load} was asked for them; slices of one
 *     segment share this array
 */
public record Slice(ColumnChunk[] chunks, int from, int to) {
    public int rowCount() {
        return to - from;
    }
}
