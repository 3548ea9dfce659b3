package dev.biengine.accelerator.window;

/** The rows of a frame without an exclusion. Moving it to the next frame reports only the rows that enter or leave. */
abstract class SlidingRange {
    private static final int LONG_MOVE_ROWS = 1 << 10;

    private final SortedRows rows;
    private int start;
    private int end;

    SlidingRange(SortedRows rows) {
        this.rows = rows;
    }

    /** A position has entered the range if {@code step} is 1, and has left it if that is -1. */
    abstract void change(int position, int step);

    /** Moves to a frame as {@link Frames#ranges} gives it. */
    final void moveTo(int[] bounds) {
        if (Math.abs(bounds[0] - start) > LONG_MOVE_ROWS || Math.abs(bounds[1] - end) > LONG_MOVE_ROWS) {
            // With offsets that vary, every move may be this long.
            rows.resources().statement().checkCancelled();
        }
        while (end < bounds[1]) {
            change(end++, 1);
        }
        while (start > bounds[0]) {
            change(--start, 1);
        }
        while (start < bounds[0]) {
            change(start++, -1);
        }
        while (end > bounds[1]) {
            change(--end, -1);
        }
    }
}
