package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.value.Vector;

/**
 * One column of one segment: immutable, encoded and safe to read from many threads while its {@link TableData} is
 * open. Rows are numbered from zero within the segment, and lists of rows are in ascending order, possibly with
 * repeats. The longs follow the codec of {@link TableData#domain}. The bounds are exact.
 */
public interface ColumnChunk extends Bounds {
    /** Decodes {@code count} consecutive rows to the start of {@code out}, with their NULLs. */
    void read(int from, int count, Vector out);

    /** Decodes the first {@code count} listed rows to the start of {@code out}, with their NULLs. */
    void gather(int[] rows, int count, Vector out);

    /**
     * Lists the matching rows from {@code from} up to {@code to} in {@code rows}, starting at {@code offset}. The array
     * has room for {@code to - from} more, all of which may be overwritten.
     *
     * @return the offset after the last one
     */
    int select(Match match, int from, int to, int[] rows, int offset);

    /**
     * Keeps the matching ones of {@code rows[offset]} up to {@code rows[end]}, in place.
     *
     * @return the new end
     */
    int refine(Match match, int[] rows, int offset, int end);
}
