package dev.biengine.accelerator.host;

/**
 * Which rows of an ordered result are wanted.
 *
 * @param fetch how many, or {@link #ALL}; a percentage of all rows if {@code percent}
 */
public record RowLimit(long offset, long fetch, boolean percent) {
    public static final long ALL = Long.MAX_VALUE;
    public static final RowLimit NONE = new RowLimit(0, ALL, false);

    /** How many leading rows can matter, or {@link #ALL}. */
    public long reach() {
        return percent || offset + fetch < 0 ? ALL : offset + fetch;
    }

    /** The position after the last wanted one of this many rows. */
    public int end(int rowCount) {
        long wanted = percent ? (fetch * rowCount + 99) / 100 : fetch;
        return (int) Math.min(rowCount, Math.min(offset, rowCount) + Math.min(wanted, rowCount));
    }
}
