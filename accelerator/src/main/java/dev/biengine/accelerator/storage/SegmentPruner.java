package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.value.Domain;

/** Rules out segments from their statistics, so that they need not be loaded. Thread-safe. */
@FunctionalInterface
public interface SegmentPruner {
    SegmentPruner NONE = ofRows((first, end) -> true);

    /** See {@link #wantsRows}. */
    @FunctionalInterface
    interface RowTest {
        boolean wants(long first, long end);
    }

    /** Looks at no column, only at where a segment lies. */
    static SegmentPruner ofRows(RowTest rows) {
        return new SegmentPruner() {
            @Override
            public boolean mayMatch(int column, Domain values) {
                return true;
            }

            @Override
            public boolean tests(int column) {
                return false;
            }

            @Override
            public boolean wantsRows(long first, long end) {
                return rows.wants(first, end);
            }
        };
    }

    /** False if no row is wanted from a segment whose table column {@code column} holds only such values. */
    boolean mayMatch(int column, Domain values);

    /** Whether this column can rule anything out, and so is worth reading before the others. */
    default boolean tests(int column) {
        return true;
    }

    /** False if the segment with the table's visible rows from {@code first} up to {@code end} must be left out. */
    default boolean wantsRows(long first, long end) {
        return true;
    }

    /** Rules out what either does. */
    default SegmentPruner and(SegmentPruner other) {
        SegmentPruner own = this;
        return new SegmentPruner() {
            @Override
            public boolean mayMatch(int column, Domain values) {
                return own.mayMatch(column, values) && other.mayMatch(column, values);
            }

            @Override
            public boolean tests(int column) {
                return own.tests(column) || other.tests(column);
            }

            @Override
            public boolean wantsRows(long first, long end) {
                return own.wantsRows(first, end) && other.wantsRows(first, end);
            }
        };
    }
}
