package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A chunk in a block of its own, which it frees when closed. Row numbers are checked once per call. */
public abstract sealed class Chunk implements ColumnChunk, AutoCloseable permits PackedChunk, RunChunk {
    final Block block;
    private final int rowCount;
    private final Statistics statistics;
    private final long madeAtNanos = System.nanoTime();

    Chunk(Block block, int rowCount, Statistics statistics) {
        this.block = block;
        this.rowCount = rowCount;
        this.statistics = statistics;
    }

    /** Encodes the rows {@code from} up to {@code to}, at least one. */
    public static Chunk encode(Longs rows, int from, int to, Blocks blocks) {
        return Draft.of(rows, from, to).build(blocks);
    }

    public final boolean isNewerThan(long nanoTime) {
        return madeAtNanos - nanoTime >= 0;
    }

    public final int rowCount() {
        return rowCount;
    }

    public final Statistics statistics() {
        return statistics;
    }

    public final long bytes() {
        return block.bytes();
    }

    @Override
    public final long min() {
        return statistics.min();
    }

    @Override
    public final long max() {
        return statistics.max();
    }

    @Override
    public final boolean hasNulls() {
        return statistics.hasNulls();
    }

    @Override
    public final void read(int from, int count, Vector out) {
        Objects.checkFromIndexSize(from, count, rowCount);
        readValues(from, count, out.values(), 0);
        if (hasNulls()) {
            readNulls(from, count, out.writableNulls(), 0);
        } else {
            out.setNoNulls();
        }
    }

    /** Decodes the rows {@code from} up to {@code to} to the end of {@code out}. */
    public final void appendTo(Longs out, int from, int to) {
        Objects.checkFromToIndex(from, to, rowCount);
        int start = out.extend(to - from);
        readValues(from, to - from, out.values(), start);
        if (hasNulls()) {
            readNulls(from, to - from, out.nulls(), start);
        } else {
            Arrays.fill(out.nulls(), start, out.size(), false);
        }
    }

    @Override
    public final void gather(int[] rows, int count, Vector out) {
        if (count == 0) {
            out.setNoNulls();
            return;
        }
        checkRows(rows, 0, count);
        gatherValues(rows, count, out.values());
        if (hasNulls()) {
            gatherNulls(rows, count, out.writableNulls());
        } else {
            out.setNoNulls();
        }
    }

    @Override
    public final int select(Match match, int from, int to, int[] rows, int offset) {
        Objects.checkFromToIndex(from, to, rowCount);
        long low = Math.max(match.low(), min());
        long high = Math.min(match.high(), max());
        if (low > high) {
            return offset;
        }
        return matchesAll(match) ? listAll(from, to, rows, offset) : select(match, low, high, from, to, rows, offset);
    }

    @Override
    public final int refine(Match match, int[] rows, int offset, int end) {
        checkRows(rows, offset, end);
        long low = Math.max(match.low(), min());
        long high = Math.min(match.high(), max());
        if (low > high || offset == end) {
            return offset;
        }
        return matchesAll(match) ? end : refine(match, low, high, rows, offset, end);
    }

    /** Whether the spans, one after the other, are the very rows that this chunk has. */
    public final boolean isUnchangedBy(List<Span> spans, Longs fresh) {
        if (Span.rowCount(spans) != rowCount) {
            return false;
        }
        int row = 0;
        for (Span span : spans) {
            if (span.kept() ? span.from() != row : !holds(row, fresh, span)) {
                return false;
            }
            row += span.rowCount();
        }
        return true;
    }

    /**
     * Makes a chunk of the spans without decoding the kept ones, which are in ascending order.
     *
     * @return null if the new rows need another encoding
     */
    public abstract @Nullable Chunk splice(List<Span> spans, Longs fresh, Reservation reservation);

    @Override
    public final void close() {
        block.close();
    }

    abstract void readValues(int from, int count, long[] values, int offset);

    abstract void readNulls(int from, int count, boolean[] nulls, int offset);

    abstract void gatherValues(int[] rows, int count, long[] values);

    abstract void gatherNulls(int[] rows, int count, boolean[] nulls);

    /** {@code low} and {@code high} are the match's bounds within the chunk's. */
    abstract int select(Match match, long low, long high, int from, int to, int[] rows, int offset);

    abstract int refine(Match match, long low, long high, int[] rows, int offset, int end);

    static int listAll(int from, int to, int[] rows, int offset) {
        for (int i = 0; i < to - from; i++) {
            rows[offset + i] = from + i;
        }
        return offset + to - from;
    }

    private boolean matchesAll(Match match) {
        return match instanceof Match.Range && match.low() <= min() && match.high() >= max() && !hasNulls();
    }

    private void checkRows(int[] rows, int offset, int end) {
        if (offset < end) {
            Objects.checkFromToIndex(rows[offset], rows[end - 1] + 1, rowCount);
        }
    }

    private boolean holds(int row, Longs fresh, Span span) {
        Longs own = new Longs();
        appendTo(own, row, row + span.rowCount());
        for (int i = 0; i < own.size(); i++) {
            boolean isNull = fresh.nulls()[span.from() + i];
            if (isNull != own.nulls()[i] || (!isNull && fresh.values()[span.from() + i] != own.values()[i])) {
                return false;
            }
        }
        return true;
    }
}
