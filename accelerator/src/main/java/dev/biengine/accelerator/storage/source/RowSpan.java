package dev.biengine.accelerator.storage.source;

/** A stretch of a table in row-key order, as shares of its rows, which still say something once it is rebuilt. */
public record RowSpan(double from, double to) {
    public static final RowSpan ALL = new RowSpan(0, 1);
    public static final RowSpan NONE = new RowSpan(1, 0);

    /** Both, and what lies between them. */
    public RowSpan plus(RowSpan other) {
        return new RowSpan(Math.min(from, other.from), Math.max(to, other.to));
    }

    public double share() {
        return Math.max(0, to - from);
    }

    public boolean isAll() {
        return share() >= 1;
    }

    /** Whether it has any of the rows {@code first} up to {@code end} of a table of this size. */
    public boolean overlaps(long first, long end, long rowCount) {
        return first < Math.round(to * rowCount) && end > Math.round(from * rowCount);
    }
}
