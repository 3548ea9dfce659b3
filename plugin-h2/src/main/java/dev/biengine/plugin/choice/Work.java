package dev.biengine.plugin.choice;

/**
 * What H2 is expected to spend on a query or a part of one.
 *
 * @param rows how many it yields
 */
record Work(double nanos, double rows, Basis basis) {
    /** What an estimate rests on, the firmest first. */
    enum Basis {
        /** Unique keys: it holds for any values and any data. */
        KEYS,
        /** The sizes of tables and index ranges. */
        COUNTS,
        /** An assumption of how many rows pass a filter or match a key. */
        GUESS;

        Basis and(Basis other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    /** A row that H2 reads in the table's own order. */
    static final double SCAN_NANOS = 100;
    /** A descent of a B-tree: a look-up, or a row that a secondary index points to. */
    static final double SEEK_NANOS = 400;

    static final double GROUP_NANOS = 100;
    static final double SORT_NANOS = 300;

    Work plus(Work other) {
        return new Work(nanos + other.nanos, rows + other.rows, basis.and(other.basis));
    }

    /** The other, done for each of these rows. */
    Work then(Work each) {
        return new Work(nanos + rows * each.nanos, rows * each.rows, basis.and(each.basis));
    }

    Work withRows(double rows, Basis basis) {
        return new Work(nanos, rows, this.basis.and(basis));
    }

    Work plusPerRow(double nanosPerRow) {
        return new Work(nanos + rows * nanosPerRow, rows, basis);
    }
}
