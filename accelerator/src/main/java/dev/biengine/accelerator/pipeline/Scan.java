package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The source of a pipeline: some slices, and the tests that apply to them before any batch exists.
 *
 * @param filters those that pass least come first
 * @param rows how many the slices have
 */
record Scan(List<Slice> slices, List<ScanFilter> filters, long rows) {
    static final Scan EMPTY = of(List.of(), List.of());

    static Scan of(List<Slice> slices, List<ScanFilter> filters) {
        return new Scan(slices, filters, rowsOf(slices));
    }

    /** How many rows are expected to pass. */
    double expectedRows() {
        double expected = (double) rows;
        for (ScanFilter filter : filters) {
            expected *= filter.selectivity();
        }
        return expected;
    }

    /** With one more test, and without the slices that it rules out. Two ranges of one column become one. */
    Scan filter(ScanColumn column, MatchTest test, QueryMemory memory) {
        ScanFilter added = new ScanFilter(column.index(), test.match(), test.selectivity());
        List<ScanFilter> all = new ArrayList<>();
        for (ScanFilter filter : filters) {
            if (filter.column() == column.index()
                    && filter.match() instanceof Match.Range
                    && added.match() instanceof Match.Range) {
                long low = Math.max(filter.match().low(), added.match().low());
                long high = Math.min(filter.match().high(), added.match().high());
                if (low > high) {
                    return EMPTY;
                }
                double share =
                        ((double) high - low + 1) / (double) column.domain().width();
                added = new ScanFilter(column.index(), new Match.Range(low, high), Math.min(1, share));
            } else {
                all.add(filter);
            }
        }
        List<Slice> remaining = slices.stream().filter(added::mayMatch).toList();
        long remainingRows = rowsOf(remaining);
        double selectivity = remainingRows == 0 ? 1 : Math.min(1, added.selectivity() * rows / remainingRows);
        all.add(new ScanFilter(column.index(), added.match(), selectivity).fittedTo(remaining, remainingRows, memory));
        all.sort(Comparator.comparingDouble(ScanFilter::selectivity));
        return new Scan(remaining, all, remainingRows);
    }

    Scan bestSegments(ScanColumn column, boolean highest, int count) {
        Comparator<Slice> bestFirst = Comparator.comparingLong(slice -> highest
                ? ~slice.bounds(column.index()).max()
                : slice.bounds(column.index()).min());
        return of(slices.stream().sorted(bestFirst).limit(count).toList(), filters);
    }

    private static long rowsOf(List<Slice> slices) {
        long rows = 0;
        for (Slice slice : slices) {
            rows += slice.rowCount();
        }
        return rows;
    }
}
