package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Comparison;
import dev.biengine.accelerator.runtime.Cancellation;
import java.util.Arrays;

/** Finds the longs that sorting would put at some place, in linear time. */
final class QuickSelect {
    private static final int SORTED_OUTRIGHT = 16;
    private static final int STEPS_PER_CHECK = 1 << 20;

    private QuickSelect() {}

    /** Rearranges a range so that {@code index} and the place after it hold what sorting would put there. */
    static void select(long[] longs, int from, int to, int index, Cancellation cancellation) {
        int low = from;
        int high = to;
        // Sorting takes over if the pivots turn out badly.
        for (int rounds = Long.SIZE; high - low > SORTED_OUTRIGHT && rounds > 0; rounds--) {
            long pivot = longs[(low + high) >>> 1];
            int below = moveToFront(longs, low, high, pivot, false, cancellation);
            if (index < below) {
                high = below;
            } else if (below > low) {
                low = below;
            } else {
                int equal = moveToFront(longs, low, high, pivot, true, cancellation);
                low = Math.min(equal, index);
                high = index < equal ? Math.min(equal, index + 2) : high;
            }
        }
        Arrays.sort(longs, low, high);
        if (index + 1 == high && high < to) {
            moveSmallestToFront(longs, high, to);
        }
    }

    /** Returns the end of the longs below the pivot, or also at it. No branch depends on the data. */
    private static int moveToFront(
            long[] longs, int from, int to, long pivot, boolean orEqual, Cancellation cancellation) {
        int end = from;
        for (int start = from, stop; start < to; start = stop) {
            stop = start + Math.min(to - start, STEPS_PER_CHECK);
            for (int i = start; i < stop; i++) {
                long value = longs[i];
                longs[i] = longs[end];
                longs[end] = value;
                end += (int) (orEqual ? Comparison.isLess(pivot, value) ^ 1 : Comparison.isLess(value, pivot));
            }
            if (stop < to) {
                cancellation.check();
            }
        }
        return end;
    }

    private static void moveSmallestToFront(long[] longs, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (longs[i] < longs[from]) {
                long smaller = longs[i];
                longs[i] = longs[from];
                longs[from] = smaller;
            }
        }
    }
}
