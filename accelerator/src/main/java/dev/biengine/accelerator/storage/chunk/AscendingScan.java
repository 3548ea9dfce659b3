package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.Match;

/** Finds a few members in rows that are sorted, such as an order's key in its lines, by skipping from one to the next. */
record AscendingScan(Lanes lanes, long address, long base) {
    /** Skipping to a member costs about as much as testing this many rows. */
    private static final int ROWS_PER_MEMBER = 24;

    private static final int STRIDE = 8;
    private static final int NOT_SPARSE = -1;

    /** Whether no row is smaller than the one before it. There are no NULLs. */
    boolean holdsFor(int rowCount) {
        for (int row = 1; row < rowCount; row++) {
            if (valueAt(row) < valueAt(row - 1)) {
                return false;
            }
        }
        return true;
    }

    /** As {@link Chunk#select}; negative if testing every row is faster. */
    int select(Match.Members members, int from, int to, int[] rows, int offset) {
        long low = Math.max(members.low(), valueAt(from));
        long high = Math.min(members.high(), valueAt(to - 1));
        if (low > high) {
            return offset;
        }
        if ((high - low) >>> 6 > to - from || members.count(low, high) * ROWS_PER_MEMBER > to - from) {
            return NOT_SPARSE;
        }
        int found = offset;
        for (int row = skipTo(members.next(low, high), from, to); row < to; ) {
            long value = valueAt(row);
            if (value > high || (value == high && !members.contains(value))) {
                break;
            }
            if (members.contains(value)) {
                rows[found++] = row++;
            } else {
                row = skipTo(members.next(value, high), row, to);
            }
        }
        return found;
    }

    /** The first row with at least this value, which the last row has. */
    private int skipTo(long value, int from, int to) {
        int row = from;
        while (row + STRIDE < to && valueAt(row + STRIDE) < value) {
            row += STRIDE;
        }
        while (valueAt(row) < value) {
            row++;
        }
        return row;
    }

    private long valueAt(int row) {
        return base + lanes.get(address, row);
    }
}
