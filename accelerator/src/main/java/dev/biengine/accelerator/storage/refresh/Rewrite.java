package dev.biengine.accelerator.storage.refresh;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.chunk.Span;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.StoredChunk;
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
final class Rewrite {
    private final List<Part> parts;
    private final List<Segment> sources;
    private final RowTree tree;
    private final Columns table;
    private final int segmentRows;
    private final List<Span> spans = new ArrayList<>();
    private final List<Segment> results = new ArrayList<>();
    private long storedBytes;

    Rewrite(List<Part> parts, RowTree tree, Columns table, int segmentRows) {
        this.parts = parts;
        this.sources = parts.stream()
                .flatMap(part -> part instanceof Part.Kept kept ? Stream.of(kept.segment()) : Stream.empty())
                .distinct()
                .toList();
        this.tree = tree;
        this.table = table;
        this.segmentRows = segmentRows;
    }

    /** Whether the parts are just an old segment, unchanged. */
    static boolean isIdle(List<Part> parts) {
        return parts.size() == 1 && parts.get(0) instanceof Part.Kept kept && kept.isWhole();
    }

    /** The segments made so far, each with a hold for the caller, even if {@link #run} failed. */
    List<Segment> results() {
        return results;
    }

    /** Carries over those of the columns that are resident for all the kept rows. */
    void run(int[] columns, RowReader reader, Forecast forecast) {
        int[] carried = Arrays.stream(columns)
                .filter(column -> sources.stream().allMatch(source -> source.isResident(column)))
                .toArray();
        reader.read(carried, () -> readLeaves(reader), this::carry);
        if (sources.isEmpty()) {
            forecast.add(Span.rowCount(spans), storedBytes);
        }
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
        if (sources.isEmpty()) {
            store(column, fresh);
            return;
        }
        Map<Segment, StoredChunk> old = new HashMap<>();
        try {
            for (Segment source : sources) {
                StoredChunk chunk = source.cell(column).pin();
                if (chunk == null) {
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
        try (ColumnBuffer all = new ColumnBuffer(table.ladder(column), new Longs())) {
            for (int i = 0; i < parts.size(); i++) {
                Span span = spans.get(i);
                if (parts.get(i) instanceof Part.Kept kept) {
                    StoredChunk source = requireNonNull(old.get(kept.segment()));
                    all.append(source.chunk(), span.from(), span.to(), source.format());
                } else {
                    all.append(fresh.rows(), span.from(), span.to(), fresh.format());
                }
            }
            store(column, all);
        }
    }

    private void store(int column, ColumnBuffer rows) {
        int from = 0;
        for (Segment result : results) {
            StoredChunk stored = table.encode(rows, from, from + result.rowCount());
            storedBytes += stored.chunk().bytes();
            newCell(result, column).store(stored);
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
