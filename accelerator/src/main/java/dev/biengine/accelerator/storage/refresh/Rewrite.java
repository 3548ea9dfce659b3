package dev.biengine.accelerator.storage.refresh;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.chunk.Span;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.load.Admission;
import dev.biengine.accelerator.storage.load.RowReader;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Summary;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes the segments for a stretch of kept rows and changed leaves. Where one segment becomes one segment, a column whose
 * values turn out the same stays shared, and any other is spliced without being decoded.
 */
final class Rewrite implements AutoCloseable {
    /** Fills a new cell with the rows {@code from} up to {@code to} of all that this makes. */
    @FunctionalInterface
    private interface CellFiller {
        void fill(Cell cell, int from, int to);
    }

    private final List<Part> parts;
    private final List<Segment> sources;
    private final RowTree tree;
    private final Columns table;
    private final int segmentRows;
    private final List<Span> spans = new ArrayList<>();
    private final List<Segment> results = new ArrayList<>();
    private boolean done;

    Rewrite(List<Part> parts, RowTree tree, Columns table, int segmentRows) {
        this.parts = parts;
        this.sources = parts.stream()
                .flatMap(part -> part instanceof Part.Kept kept ? Stream.of(kept.segment()) : Stream.empty())
                .distinct()
                .toList();
        this.tree = tree;
        this.table = table;
        this.segmentRows = segmentRows;
        if (isIdle(parts)) {
            settle();
        }
    }

    /** Whether the parts are just an old segment, unchanged. */
    static boolean isIdle(List<Part> parts) {
        return parts.size() == 1 && parts.get(0) instanceof Part.Kept kept && kept.isWhole();
    }

    boolean isDone() {
        return done;
    }

    boolean hasLoadedSegment() {
        return done && sources.isEmpty();
    }

    /** The segments, which this holds until it is closed. */
    List<Segment> results() {
        return results;
    }

    /** Loads the columns if all the rows are new, and else carries over what is known of them for all the kept rows. */
    void run(int[] columns, SegmentPruner pruner, RowReader reader, Admission admission) {
        Runnable addLeaves = () -> readLeaves(reader);
        if (!sources.isEmpty()) {
            int[] carried = Arrays.stream(columns)
                    .filter(column -> sources.stream()
                            .allMatch(source -> source.cell(column).hasSummary()))
                    .toArray();
            reader.read(carried, addLeaves, this::carry);
        } else if (!reader.rulesOut(columns, pruner, addLeaves, this::summarize)) {
            reader.read(
                    columns,
                    addLeaves,
                    (column, rows) -> forEachCell(column, (cell, from, to) -> admission.offer(cell, rows, from, to)));
        }
        done = true;
    }

    /** Unless the work is done, makes do with the kept rows. */
    void settle() {
        if (done) {
            return;
        }
        close();
        for (Part part : parts) {
            if (part instanceof Part.Leaves leaves) {
                Arrays.fill(leaves.nodes(), leaves.from(), leaves.to(), null);
            } else if (part instanceof Part.Kept kept && kept.isWhole()) {
                kept.segment().retain();
                results.add(kept.segment());
            } else if (part instanceof Part.Kept kept) {
                results.add(new Segment(kept.to() - kept.from()));
            }
        }
        done = true;
    }

    @Override
    public void close() {
        results.forEach(Segment::close);
        results.clear();
    }

    private void readLeaves(RowReader reader) {
        spans.clear();
        int freshRows = 0;
        for (Part part : parts) {
            if (part instanceof Part.Kept kept) {
                spans.add(new Span(true, kept.from(), kept.to()));
            } else if (part instanceof Part.Leaves leaves) {
                int from = freshRows;
                for (int i = leaves.from(); i < leaves.to(); i++) {
                    Object parent = leaves.parent();
                    leaves.nodes()[i] = reader.addLeaf(parent == null ? tree.root() : tree.child(parent, i));
                    freshRows += leaves.nodes()[i].rowCount();
                }
                spans.add(new Span(false, from, freshRows));
            }
        }
        if (results.isEmpty()) {
            cutSegments(Span.rowCount(spans));
        }
    }

    /** A segment may grow by half before it is cut, so that neither piece is soon cut or joined again. */
    private void cutSegments(long rowCount) {
        long count = rowCount <= segmentRows * 3L / 2 ? Math.min(rowCount, 1) : (rowCount - 1) / segmentRows + 1;
        for (long i = 0; i < count; i++) {
            results.add(new Segment((int) (rowCount * (i + 1) / count - rowCount * i / count)));
        }
    }

    private void carry(int column, ColumnBuffer fresh) {
        Map<Segment, StoredChunk> old = new HashMap<>();
        try {
            for (Segment source : sources) {
                StoredChunk chunk = source.cell(column).pin();
                if (chunk == null) {
                    carrySummary(column, fresh);
                    return;
                }
                old.put(source, chunk);
            }
            StoredChunk first = requireNonNull(old.get(sources.get(0)));
            boolean oneToOne = sources.size() == 1 && results.size() == 1 && first.isIn(fresh.format());
            if (oneToOne && first.chunk().isUnchangedBy(spans, fresh.rows())) {
                results.get(0).share(column, sources.get(0).cell(column));
                return;
            }
            if (!oneToOne || !splice(column, first, fresh)) {
                rebuild(column, old, fresh);
            }
            sources.forEach(source -> source.cell(column).supersede());
        } finally {
            old.values().forEach(StoredChunk::close);
        }
    }

    private boolean splice(int column, StoredChunk old, ColumnBuffer fresh) {
        Chunk spliced = old.chunk().splice(spans, fresh.rows(), table.reservation());
        if (spliced != null) {
            newCell(results.get(0), column).store(new StoredChunk(spliced, fresh.format()));
        }
        return spliced != null;
    }

    private void rebuild(int column, Map<Segment, StoredChunk> old, ColumnBuffer fresh) {
        try (ColumnBuffer all = table.newBuffer(column, new Longs())) {
            for (int i = 0; i < parts.size(); i++) {
                Span span = spans.get(i);
                if (parts.get(i) instanceof Part.Kept kept) {
                    StoredChunk source = requireNonNull(old.get(kept.segment()));
                    all.append(source.chunk(), span.from(), span.to(), source.format());
                } else {
                    all.append(fresh.rows(), span.from(), span.to(), fresh.format());
                }
            }
            forEachCell(column, (cell, from, to) -> cell.store(table.encode(all, from, to)));
        }
    }

    /** Widens the old bounds by the new rows, so that a write does not make the next query read the whole segment. */
    private void carrySummary(int column, ColumnBuffer fresh) {
        Statistics all = Statistics.of(fresh.rows(), 0, fresh.rows().size());
        double bytesPerRow = 0;
        for (Segment source : sources) {
            Summary old = source.cell(column).summaryIn(fresh.format());
            if (old == null) {
                return;
            }
            all = all.plus(old.statistics());
            bytesPerRow = Math.max(bytesPerRow, (double) old.bytes() / source.rowCount());
        }
        for (Segment result : results) {
            Statistics bounds = new Statistics(all.min(), all.max(), Math.min(all.nullCount(), result.rowCount()));
            long bytes = Math.round(bytesPerRow * result.rowCount());
            newCell(result, column).summarize(new Summary(fresh.format().codec(), bounds, bytes));
        }
    }

    private void summarize(int column, ColumnBuffer rows) {
        forEachCell(column, (cell, from, to) -> cell.summarize(Summary.of(rows, from, to)));
    }

    private void forEachCell(int column, CellFiller filler) {
        int from = 0;
        for (Segment result : results) {
            filler.fill(newCell(result, column), from, from + result.rowCount());
            from += result.rowCount();
        }
    }

    private Cell newCell(Segment result, int column) {
        Cell cell = result.cell(column);
        cell.usage()
                .copy(
                        sources.isEmpty()
                                ? table.usage(column)
                                : sources.get(0).cell(column).usage());
        return cell;
    }
}
