package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.Usage;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.segment.VersionSet;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.accelerator.value.Codec;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The loads that bring some stretches of a table's columns into the cache. A column that is wanted only in part also
 * needs its summaries in the rest of the table, or the first query would read all that to rule it out.
 */
final class Warming {
    private final Columns table;
    private final VersionSet versions;
    private final int[] whole;
    private final int[] partial;
    private final RowSpan span;

    Warming(Columns table, VersionSet versions, Map<Integer, RowSpan> wanted) {
        this.table = table;
        this.versions = versions;
        whole = columns(wanted, RowSpan::isAll);
        partial = columns(wanted, rows -> !rows.isAll());
        span = Arrays.stream(partial).mapToObj(wanted::get).reduce(RowSpan.NONE, RowSpan::plus);
    }

    int[] columns() {
        return concat(whole, partial);
    }

    /** {@code load} reads what is missing of some columns. Returns whether about all that is wanted is resident. */
    boolean run(BiConsumer<int[], SegmentPruner> load) {
        if (partial.length > 0) {
            // Summaries of codes rule nothing out, and their dictionary would be that of the whole table.
            int[] summarized =
                    Arrays.stream(partial).filter(column -> !isCoded(column)).toArray();
            load.accept(isSummarized(summarized) ? whole : concat(whole, summarized), SegmentPruner.NONE);
            long rowCount = freeUnwanted();
            load.accept(partial, within(rowCount));
        }
        load.accept(whole, SegmentPruner.NONE);
        try (Version version = versions.closestTo(null)) {
            return version != null
                    && version.residentRows(whole) >= 0.9 * version.rowCount()
                    && version.residentRows(partial) >= 0.9 * span.share() * version.rowCount();
        }
    }

    private boolean isCoded(int column) {
        try (Format format = table.ladder(column).current()) {
            return format.codec() instanceof Codec.Coded;
        }
    }

    private boolean isSummarized(int[] columns) {
        try (Version version = versions.closestTo(null)) {
            return version != null
                    && version.rowCount() > 0
                    && version.segments().stream()
                            .allMatch(segment -> Arrays.stream(columns)
                                    .allMatch(column -> segment.cell(column).hasSummary()));
        }
    }

    /** Leaves only the summaries of what lies outside the span and no statement has used. Returns the row count. */
    private long freeUnwanted() {
        try (Version version = versions.closestTo(null)) {
            if (version == null) {
                return 0;
            }
            long first = 0;
            for (Segment segment : version.segments()) {
                if (!span.overlaps(first, first + segment.rowCount(), version.rowCount())) {
                    Arrays.stream(partial)
                            .mapToObj(segment::cell)
                            .filter(cell -> cell.usage().last() == Usage.NEVER)
                            .forEach(Cell::evict);
                }
                first += segment.rowCount();
            }
            return version.rowCount();
        }
    }

    private SegmentPruner within(long rowCount) {
        return SegmentPruner.ofRows((first, end) -> span.overlaps(first, end, rowCount));
    }

    private static int[] columns(Map<Integer, RowSpan> wanted, Predicate<RowSpan> test) {
        return wanted.entrySet().stream()
                .filter(entry -> test.test(entry.getValue()))
                .mapToInt(Map.Entry::getKey)
                .sorted()
                .toArray();
    }

    private static int[] concat(int[] first, int[] second) {
        return IntStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }
}
