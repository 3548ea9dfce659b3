package dev.biengine.accelerator.storage.refresh;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Segment;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Holds the chunks of some columns of a version, in the segments that a statement wants, and loads the missing ones. */
public final class PinnedColumns implements TableData {
    /** A wanted segment, and its chunks so far. */
    private record Wanted(
            Segment segment, int firstRow, @Nullable StoredChunk[] chunks) {
        long chunkBytes() {
            long bytes = 0;
            for (StoredChunk stored : chunks) {
                bytes += stored == null ? 0 : stored.chunk().bytes();
            }
            return bytes;
        }
    }

    private final Columns table;
    private final int[] columns;
    private final Format[] formats;
    private final List<Wanted> wanted = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private List<Slice> slices = List.of();
    private List<Domain> domains = List.of();
    private long bytes;
    private Runnable afterClose = () -> {};

    private PinnedColumns(Columns table, int[] columns) {
        this.table = table;
        this.columns = columns;
        this.formats = new Format[columns.length];
        Arrays.setAll(formats, index -> table.ladder(columns[index]).current());
    }

    /** Takes hold of what is resident in the segments that the pruner leaves. */
    public static PinnedColumns pin(Columns table, Version version, int[] columns, SegmentPruner pruner, long now) {
        PinnedColumns pinned = new PinnedColumns(table, columns);
        try {
            pinned.pinResident(version, pruner, now);
            return pinned;
        } catch (RuntimeException | Error e) {
            pinned.close();
            throw e;
        }
    }

    private void pinResident(Version version, SegmentPruner pruner, long now) {
        int firstRow = 0;
        for (Segment segment : version.segments()) {
            if (mayMatch(segment, pruner)) {
                Wanted entry = new Wanted(segment, firstRow, new StoredChunk[columns.length]);
                wanted.add(entry);
                for (int i = 0; i < columns.length; i++) {
                    Cell cell = segment.cell(columns[i]);
                    cell.recordUse(now);
                    entry.chunks()[i] = cell.pin();
                }
            }
            firstRow += segment.rowCount();
        }
    }

    public long wantedRows() {
        return rowsOf(wanted);
    }

    public boolean isComplete() {
        return wanted.stream().allMatch(this::isComplete);
    }

    /** Loads until all chunks are there, in one format for each column. The caller must hold the version. */
    public void complete(Version version, RowTree tree, SegmentPruner pruner, StatementContext context) {
        while (!isComplete()) {
            List<Wanted> incomplete =
                    wanted.stream().filter(entry -> !isComplete(entry)).toList();
            Forecast forecast = new Forecast(table.reservation(), rowsOf(incomplete));
            context.forEach(
                    incomplete.size(),
                    context.settings().threads(),
                    () -> new RowReader(tree, table, context),
                    (reader, index) -> {
                        Wanted entry = incomplete.get(index);
                        load(entry, version, tree, reader);
                        forecast.add(entry.segment().rowCount(), entry.chunkBytes());
                    });
            for (int i = 0; i < columns.length; i++) {
                Format earlier = formats[i];
                formats[i] = table.ladder(columns[i]).current();
                earlier.close();
            }
        }
        // What was loaded has statistics only now.
        for (Wanted entry : wanted) {
            if (!mayMatch(entry.segment(), pruner)) {
                release(entry);
            }
        }
        wanted.removeIf(entry -> !isComplete(entry));
    }

    /** Makes the complete columns readable. */
    public void open(Runnable whenClosed) {
        afterClose = whenClosed;
        Statistics[] bounds = new Statistics[columns.length];
        Arrays.fill(bounds, Statistics.EMPTY);
        slices = new ArrayList<>(wanted.size());
        for (Wanted entry : wanted) {
            ColumnChunk[] chunks = new ColumnChunk[columns.length];
            for (int i = 0; i < columns.length; i++) {
                Chunk chunk = requireNonNull(entry.chunks()[i]).chunk();
                chunks[i] = chunk;
                bounds[i] = bounds[i].plus(chunk.statistics());
                bytes += chunk.bytes();
            }
            slices.add(new Slice(chunks, 0, entry.segment().rowCount()));
        }
        domains = new ArrayList<>(columns.length);
        for (int i = 0; i < columns.length; i++) {
            domains.add(bounds[i].toDomain(formats[i].type(), formats[i].codec()));
            bytes += formats[i].bytes();
        }
    }

    @Override
    public Domain domain(int index) {
        return domains.get(index);
    }

    @Override
    public List<Slice> slices() {
        return slices;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            wanted.forEach(PinnedColumns::release);
            for (Format format : formats) {
                format.close();
            }
            afterClose.run();
        }
    }

    private boolean mayMatch(Segment segment, SegmentPruner pruner) {
        for (int i = 0; i < columns.length; i++) {
            Domain values = segment.cell(columns[i]).domain(formats[i]);
            if (values != null && !pruner.mayMatch(columns[i], values)) {
                return false;
            }
        }
        return true;
    }

    private boolean isComplete(Wanted entry) {
        for (int i = 0; i < columns.length; i++) {
            StoredChunk chunk = entry.chunks()[i];
            if (chunk == null || !chunk.isIn(formats[i])) {
                return false;
            }
        }
        return true;
    }

    private void load(Wanted entry, Version version, RowTree tree, RowReader reader) {
        Map<Integer, Integer> missing = new HashMap<>();
        for (int i = 0; i < columns.length; i++) {
            StoredChunk chunk = entry.chunks()[i];
            if (chunk == null) {
                missing.put(columns[i], i);
            } else if (!chunk.isIn(formats[i])) {
                install(entry, i, table.recode(columns[i], chunk));
                chunk.close();
            }
        }
        if (!missing.isEmpty()) {
            int rowCount = entry.segment().rowCount();
            reader.read(
                    missing.keySet().stream().mapToInt(Integer::intValue).toArray(),
                    () -> reader.addRows(
                            tree.root(), version.manifest().root(), entry.firstRow(), entry.firstRow() + rowCount),
                    (column, rows) ->
                            install(entry, requireNonNull(missing.get(column)), table.encode(rows, 0, rowCount)));
        }
    }

    private void install(Wanted entry, int index, StoredChunk chunk) {
        chunk.retain();
        entry.chunks()[index] = chunk;
        entry.segment().cell(columns[index]).store(chunk);
    }

    private static long rowsOf(List<Wanted> entries) {
        return entries.stream().mapToLong(entry -> entry.segment().rowCount()).sum();
    }

    private static void release(Wanted entry) {
        for (StoredChunk chunk : entry.chunks()) {
            if (chunk != null) {
                chunk.close();
            }
        }
        Arrays.fill(entry.chunks(), null);
    }
}
