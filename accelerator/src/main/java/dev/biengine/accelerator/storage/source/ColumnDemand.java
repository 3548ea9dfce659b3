package dev.biengine.accelerator.storage.source;

/**
 * What is wanted of one column.
 *
 * @param chunkBytes about what the chunks of all the table's rows would take; 0 if that is unknown
 */
public record ColumnDemand(RowSpan rows, long chunkBytes, long dictionaryBytes) {
    public static final ColumnDemand UNMEASURED = new ColumnDemand(RowSpan.ALL, 0, 0);

    public boolean isMeasured() {
        return chunkBytes > 0;
    }

    /** What the wanted rows take in the cache. */
    public long bytes() {
        return Math.round(chunkBytes * rows.share()) + dictionaryBytes;
    }
}
