package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.Bounds;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.Slice;
import java.util.Arrays;
import java.util.List;

/**
 * A test that the scan applies to encoded chunks, before any batch exists.
 *
 * @param column the place of the tested column among a slice's chunks
 * @param selectivity the share of rows that is expected to pass
 */
record ScanFilter(int column, Match match, double selectivity) {
    private static final int SAMPLED_PLACES = 32;
    private static final int ROWS_PER_PLACE = 32;
    private static final int MIN_ROWS_TO_SAMPLE = 1 << 14;
    private static final int MAX_FLAGS = 1 << 18;
    private static final int ROWS_PER_FLAG = 4;

    /** This filter for some slices: with the share that passes in a sample of them, and in its fastest form. */
    ScanFilter fittedTo(List<Slice> slices, long rows, QueryMemory memory) {
        if (rows < MIN_ROWS_TO_SAMPLE || slices.stream().anyMatch(slice -> slice.stream() != null)) {
            return this;
        }
        Match fastest = match instanceof Match.Members members
                        && (long) members.bits().length * Long.SIZE <= Math.min(MAX_FLAGS, rows / ROWS_PER_FLAG)
                ? members.withFlags(memory)
                : match;
        int[] sample = new int[ROWS_PER_PLACE];
        int tested = 0;
        int passed = 0;
        for (int place = 0; place < SAMPLED_PLACES; place++) {
            double position = (place + 0.5) / SAMPLED_PLACES * slices.size();
            Slice slice = slices.get((int) position);
            int first = slice.from() + (int) (position % 1 * slice.rowCount());
            int count = Math.min(ROWS_PER_PLACE, slice.to() - first);
            Arrays.setAll(sample, row -> first + row);
            tested += count;
            passed += slice.chunks()[column].refine(fastest, sample, 0, count);
        }
        // A sample says of a rare value only that it is rare.
        return new ScanFilter(
                column, fastest, passed > 1 ? (double) passed / tested : Math.min(selectivity, 2.0 / tested));
    }

    boolean mayMatch(Slice slice) {
        Bounds chunk = slice.bounds(column);
        long low = Math.max(chunk.min(), match.low());
        long high = Math.min(chunk.max(), match.high());
        return low <= high && (!(match instanceof Match.Members members) || members.contains(members.next(low, high)));
    }

    boolean matchesAll(Slice slice) {
        Bounds chunk = slice.bounds(column);
        return !chunk.hasNulls() && match.covers(chunk.min(), chunk.max());
    }
}
