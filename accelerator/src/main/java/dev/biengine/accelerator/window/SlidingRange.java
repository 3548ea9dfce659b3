package dev.biengine.accelerator.window;

/** The rows of a frame without an exclusion. Moving it to the next frame reports only the rows that enter or leave. */
abstract class SlidingRange {
    private int start;
    private int end;

    /** A position has entered the range if {@code step} is 1, and has left it if that is -1. */
    abstract void change(int position, int step);

    /** Moves to a frame as {@link Frames#ranges} gives it. */
    final void moveTo(int[] bounds) {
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
