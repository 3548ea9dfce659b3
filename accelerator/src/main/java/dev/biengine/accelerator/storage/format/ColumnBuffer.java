package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Draft;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.value.Codec;
import org.jspecify.annotations.Nullable;

/** Collects one column's rows as longs in one format, and moves them all to a wider one when a value needs that. */
public final class ColumnBuffer implements AutoCloseable {
    private static final int RECODE_ROWS = 256;

    private final FormatLadder ladder;
    private final Longs rows;
    private Format format;

    /** Starts empty, in the column's present format and the memory of {@code rows}. */
    public ColumnBuffer(FormatLadder ladder, Longs rows) {
        this.ladder = ladder;
        this.rows = rows;
        this.format = ladder.current();
        rows.truncate(0);
    }

    /** Starts in a format that the caller holds, and that the column may have left. */
    public ColumnBuffer(FormatLadder ladder, Format format, Longs rows) {
        this.ladder = ladder;
        this.rows = rows;
        this.format = format;
        format.retain();
        rows.truncate(0);
    }

    public Format format() {
        return format;
    }

    public Longs rows() {
        return rows;
    }

    /** A chunk of the rows {@code from} up to {@code to}, at least one. */
    public Draft draft(int from, int to) {
        return format.codec() instanceof Codec.Coded ? Draft.ofCodes(rows, from, to) : Draft.of(rows, from, to);
    }

    /** Adds the first {@code count} host values, with null for SQL NULL. */
    public void append(@Nullable Object[] values, int count) {
        while (!tryAppend(values, count)) {
            widen();
        }
    }

    /** Adds longs that may be in another format. */
    public void append(Longs source, int from, int to, Format sourceFormat) {
        if (sourceFormat.codec().equals(format.codec())) {
            rows.append(source, from, to);
            return;
        }
        @Nullable Object[] values = new Object[RECODE_ROWS];
        for (int start = from; start < to; start += RECODE_ROWS) {
            int count = Math.min(RECODE_ROWS, to - start);
            for (int i = 0; i < count; i++) {
                values[i] = source.nulls()[start + i] ? null : sourceFormat.decode(source.values()[start + i]);
            }
            append(values, count);
        }
    }

    /** Adds rows of a chunk that may be in another format. */
    public void append(Chunk source, int from, int to, Format sourceFormat) {
        if (sourceFormat.codec().equals(format.codec())) {
            source.appendTo(rows, from, to);
        } else {
            Longs decoded = new Longs();
            source.appendTo(decoded, from, to);
            append(decoded, 0, decoded.size(), sourceFormat);
        }
    }

    @Override
    public void close() {
        format.close();
    }

    private boolean tryAppend(@Nullable Object[] values, int count) {
        int start = rows.extend(count);
        if (!format.encode(values, count, rows.values(), start)) {
            rows.truncate(start);
            return false;
        }
        boolean[] nulls = rows.nulls();
        for (int i = 0; i < count; i++) {
            nulls[start + i] = values[i] == null;
        }
        return true;
    }

    private void widen() {
        Longs earlier = new Longs();
        earlier.append(rows, 0, rows.size());
        rows.truncate(0);
        try (Format narrow = format) {
            format = ladder.after(narrow);
            append(earlier, 0, earlier.size(), narrow);
        }
    }
}
