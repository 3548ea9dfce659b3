package dev.biengine.accelerator.plan;

/** A column to order rows by. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {
    /** The order in which the host lists groups. */
    public static SortKey ascending(int column) {
        return new SortKey(column, false, true);
    }
}
