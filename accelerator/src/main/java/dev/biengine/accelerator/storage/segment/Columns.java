package dev.biengine.accelerator.storage.segment;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.FormatLadder;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.source.SourceTable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all the segments of a table have in common, column by column. */
public final class Columns {
    private final SourceTable source;
    private final Reservation reservation;
    private final Blocks scratch;
    private final Map<Integer, FormatLadder> ladders = new ConcurrentHashMap<>();
    private final Map<Integer, Usage> usages = new ConcurrentHashMap<>();
    private final Map<Integer, Limit> evictions = new ConcurrentHashMap<>();

    public Columns(SourceTable source, Reservation reservation, Blocks scratch) {
        this.scratch = scratch;
        this.source = source;
        this.reservation = reservation;
    }

    public Reservation reservation() {
        return reservation;
    }

    /** For chunks that are scanned once and never cached. */
    public Blocks scratch() {
        return scratch;
    }

    public ColumnBuffer newBuffer(int column, Longs memory) {
        return new ColumnBuffer(ladder(column), memory);
    }

    public FormatLadder ladder(int column) {
        return ladders.computeIfAbsent(column, absent -> new FormatLadder(source.type(column), reservation));
    }

    public Usage usage(int column) {
        return usages.computeIfAbsent(column, absent -> new Usage());
    }

    /** Notes that a cell is leaving the cache to stay within a limit. */
    public void noteEviction(Cell cell, Limit limit) {
        if (cell.usage().last() != Usage.NEVER) {
            evictions.put(cell.column(), limit);
        }
    }

    /** The limit for which a chunk of these columns has been evicted since they were last loaded; null if none has. */
    public @Nullable Limit evictedFor(int[] columns) {
        Limit limit = null;
        for (int i = 0; i < columns.length && limit == null; i++) {
            limit = evictions.get(columns[i]);
        }
        return limit;
    }

    public void noteLoad(int[] columns) {
        for (int column : columns) {
            evictions.remove(column);
        }
    }

    /** Encodes some of a buffer's rows. */
    public StoredChunk encode(ColumnBuffer buffer, int from, int to) {
        return new StoredChunk(buffer.draft(from, to).build(reservation), buffer.format());
    }

    /** A chunk's rows in the column's present format or a wider one, for the caller to close. */
    public ColumnBuffer decode(int column, StoredChunk old) {
        ColumnBuffer buffer = newBuffer(column, new Longs());
        try {
            buffer.append(old.chunk(), 0, old.chunk().rowCount(), old.format());
            return buffer;
        } catch (RuntimeException | Error e) {
            buffer.close();
            throw e;
        }
    }
}
