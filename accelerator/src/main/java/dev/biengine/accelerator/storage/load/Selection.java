package dev.biengine.accelerator.storage.load;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Summary;
import dev.biengine.accelerator.storage.segment.Usage;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a version, in the segments that a statement wants. Operators need one codec and the bounds of each
 * column before they see a row, so every cell must have been read once; it need not have stayed.
 */
public final class Selection implements AutoCloseable {
    /** A segment, and its cells in the order of the columns. */
    record Wanted(int firstRow, int rowCount, Cell[] cells) {}

    private final Columns table;
    private final Version version;
    private final RowTree tree;
    private final int[] columns;
    private final SegmentPruner pruner;
    private final Format[] formats;
    private final List<Wanted> wanted = new ArrayList<>();

    /** The caller holds the version, which has the tree's rows, until it has closed this. */
    public Selection(Columns table, Version version, RowTree tree, int[] columns, SegmentPruner pruner) {
        this.table = table;
        this.version = version;
        this.tree = tree;
        this.columns = columns;
        this.pruner = pruner;
        this.formats = new Format[columns.length];
        Arrays.setAll(formats, index -> table.ladder(columns[index]).current());
    }

    /** Finds the segments that the pruner leaves, and notes their use. Call this first. */
    public void select(long now) {
        int firstRow = 0;
        for (Segment segment : version.segments()) {
            Cell[] cells = new Cell[columns.length];
            Arrays.setAll(cells, index -> segment.cell(columns[index]));
            if (pruner.wantsRows(firstRow, firstRow + segment.rowCount()) && mayMatch(cells)) {
                wanted.add(new Wanted(firstRow, segment.rowCount(), cells));
                for (Cell cell : cells) {
                    cell.recordUse(now);
                }
            }
            firstRow += segment.rowCount();
        }
    }

    public long manifestBytes() {
        return version.manifest().root().bytes();
    }

    public long rowCount() {
        return wanted.stream().mapToLong(Wanted::rowCount).sum();
    }

    /** What is wanted of each column, once they are loaded. */
    public ColumnDemand[] demands() {
        double all = version.rowCount();
        RowSpan rows = RowSpan.NONE;
        if (!wanted.isEmpty()) {
            Wanted last = wanted.get(wanted.size() - 1);
            rows = new RowSpan(wanted.get(0).firstRow() / all, (last.firstRow() + last.rowCount()) / all);
        }
        double scale = all / Math.max(1, rowCount());
        ColumnDemand[] demands = new ColumnDemand[columns.length];
        for (int i = 0; i < columns.length; i++) {
            long bytes = 0;
            for (Wanted entry : wanted) {
                Summary summary = entry.cells()[i].summaryIn(formats[i]);
                bytes += summary == null ? 0 : Math.max(1, summary.bytes());
            }
            demands[i] = new ColumnDemand(all == 0 ? RowSpan.ALL : rows, Math.round(bytes * scale), formats[i].bytes());
        }
        return demands;
    }

    /**
     * Reads the cells that have no summary in their column's format, and those that the cache has room for. One thread at
     * a time may load a table.
     *
     * @return whether anything was read
     */
    public boolean load(Admission admission, StatementContext context) {
        AtomicBoolean read = new AtomicBoolean();
        int mostRows = wanted.stream().mapToInt(Wanted::rowCount).max().orElse(0);
        do {
            new Readers(tree, table, context, columns.length, mostRows).forEach(wanted.size(), (reader, index) -> {
                if (isWorthReading(wanted.get(index), admission)) {
                    read.set(true);
                    load(wanted.get(index), reader, admission);
                }
            });
            for (int i = 0; i < columns.length; i++) {
                Format earlier = formats[i];
                formats[i] = table.ladder(columns[i]).current();
                earlier.close();
            }
            wanted.removeIf(entry -> !mayMatch(entry.cells()));
        } while (!wanted.stream().allMatch(entry -> summariesOf(entry) != null));
        return read.get();
    }

    /** Holds all the chunks in place; null unless all are resident. */
    public @Nullable OpenColumns pin() {
        OpenColumns open = new OpenColumns(formats, version.segments().size());
        for (Wanted entry : wanted) {
            Chunk[] chunks = new Chunk[columns.length];
            for (int i = 0; i < columns.length; i++) {
                StoredChunk stored = entry.cells()[i].pinIn(formats[i]);
                if (stored == null) {
                    open.close();
                    return null;
                }
                chunks[i] = stored.chunk();
                open.hold(stored, chunks[i].bytes());
                open.include(i, chunks[i].statistics(), chunks[i].bytes());
            }
            open.add(new Slice(chunks, 0, entry.rowCount()));
        }
        open.noteResident();
        return open;
    }

    /**
     * Holds no chunk, so that each segment is scanned from the cache if it is there by then, and else from the tree. Null
     * if a cell has yet to be loaded.
     */
    public @Nullable OpenColumns stream(StatementContext context) {
        for (Format format : formats) {
            format.prepareToStream(context::checkCancelled);
        }
        OpenColumns open = new OpenColumns(formats, version.segments().size());
        version.retain();
        open.hold(version, 0);
        SegmentStreams streams =
                new SegmentStreams(table, version, tree, columns, formats.clone(), context, open::noteStreaming);
        for (Wanted entry : wanted) {
            Summary[] summaries = summariesOf(entry);
            if (summaries == null) {
                open.close();
                return null;
            }
            for (int i = 0; i < columns.length; i++) {
                open.include(i, summaries[i].statistics(), summaries[i].bytes());
            }
            open.add(new Slice(new Chunk[0], 0, entry.rowCount(), streams.of(entry, summaries)));
        }
        return open;
    }

    @Override
    public void close() {
        for (Format format : formats) {
            format.close();
        }
    }

    private boolean mayMatch(Cell[] cells) {
        for (int i = 0; i < columns.length; i++) {
            Domain values = pruner.tests(columns[i]) ? cells[i].domain(formats[i]) : null;
            if (values != null && !pruner.mayMatch(columns[i], values)) {
                return false;
            }
        }
        return true;
    }

    private Summary @Nullable [] summariesOf(Wanted entry) {
        Summary[] summaries = new Summary[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Summary summary = entry.cells()[i].summaryIn(formats[i]);
            if (summary == null) {
                return null;
            }
            summaries[i] = summary;
        }
        return summaries;
    }

    private boolean isWorthReading(Wanted entry, Admission admission) {
        Summary[] summaries = summariesOf(entry);
        if (summaries == null) {
            return true;
        }
        long missingBytes = 0;
        Usage usage = null;
        for (int i = 0; i < columns.length; i++) {
            if (!entry.cells()[i].isResident()) {
                missingBytes += summaries[i].bytes();
                usage = entry.cells()[i].usage();
            }
        }
        return usage != null && admission.hasRoom(missingBytes, usage);
    }

    private void load(Wanted entry, RowReader reader, Admission admission) {
        Map<Integer, Cell> missing = new HashMap<>();
        Set<Integer> unknown = new HashSet<>();
        for (int i = 0; i < columns.length; i++) {
            Cell cell = entry.cells()[i];
            if (cell.domain(formats[i]) == null) {
                unknown.add(columns[i]);
            }
            try (StoredChunk stored = cell.pin()) {
                if (stored == null) {
                    missing.put(columns[i], cell);
                } else if (!stored.isIn(formats[i])) {
                    try (ColumnBuffer rows = table.decode(columns[i], stored)) {
                        admission.offer(cell, rows, 0, entry.rowCount());
                    }
                }
            }
        }
        if (missing.isEmpty()) {
            return;
        }
        int[] toRead = missing.keySet().stream().mapToInt(Integer::intValue).toArray();
        Runnable addRows = () -> reader.addRows(version, entry.firstRow(), entry.firstRow() + entry.rowCount());
        boolean ruledOut = unknown.stream().anyMatch(pruner::tests)
                && reader.rulesOut(
                        toRead,
                        pruner,
                        addRows,
                        (column, rows) ->
                                requireNonNull(missing.get(column)).summarize(Summary.of(rows, 0, entry.rowCount())));
        if (!ruledOut) {
            reader.read(
                    toRead,
                    addRows,
                    (column, rows) -> admission.offer(requireNonNull(missing.get(column)), rows, 0, entry.rowCount()));
        }
    }
}
