package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.memory.Block;
import java.util.List;

/**
 * The kernels over unsigned numbers of one width. Each reads a whole word and masks it, so that one loop serves every
 * width, and a block ends with a word of padding.
 */
final class Lanes {
    static final Lanes EIGHT = new Lanes(3);
    static final List<Lanes> ALL = List.of(new Lanes(0), new Lanes(1), new Lanes(2), EIGHT);

    private final int shift;
    private final long mask;

    private Lanes(int shift) {
        this.shift = shift;
        this.mask = -1L >>> (Long.SIZE - (Byte.SIZE << shift));
    }

    /** The largest number, which stands for NULL where there are NULLs. */
    long mask() {
        return mask;
    }

    long bytes(int rows) {
        return (long) rows << shift;
    }

    long blockBytes(int rows) {
        return bytes(rows) + Long.BYTES;
    }

    /** Also overwrites up to a word after the last row. */
    void write(Longs rows, int from, int to, long base, long address) {
        long[] values = rows.values();
        boolean[] nulls = rows.nulls();
        for (int row = from; row < to; row++) {
            Block.putWord(address + bytes(row - from), nulls[row] ? mask : values[row] - base);
        }
    }

    void read(long address, long base, int from, int count, long[] values, int offset) {
        for (int i = 0; i < count; i++) {
            values[offset + i] = base + at(address, from + i);
        }
    }

    void readNulls(long address, int from, int count, boolean[] nulls, int offset) {
        for (int i = 0; i < count; i++) {
            nulls[offset + i] = at(address, from + i) == mask;
        }
    }

    void gather(long address, long base, int[] rows, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            values[i] = base + at(address, rows[i]);
        }
    }

    void gatherNulls(long address, int[] rows, int count, boolean[] nulls) {
        for (int i = 0; i < count; i++) {
            nulls[i] = at(address, rows[i]) == mask;
        }
    }

    int selectRange(long address, long low, long span, int from, int to, int[] rows, int offset) {
        int found = offset;
        for (int row = from; row < to; row++) {
            rows[found] = row;
            found += (int) atMost(at(address, row) - low, span);
        }
        return found;
    }

    int refineRange(long address, long low, long span, int[] rows, int offset, int end) {
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += (int) atMost(at(address, row) - low, span);
        }
        return found;
    }

    int selectMembers(
            long address,
            long base,
            Match.Members members,
            int from,
            int to,
            int[] rows,
            int offset,
            long low,
            long high) {
        return refineMembers(address, base, members, rows, offset, Chunk.listAll(from, to, rows, offset), low, high);
    }

    int refineMembers(
            long address, long base, Match.Members members, int[] rows, int offset, int end, long low, long high) {
        long[] bits = members.bits();
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            long value = base + at(address, row);
            long inside = atMost(value - low, high - low);
            long bit = (value - members.low()) & -inside;
            rows[found] = row;
            found += (int) (bits[(int) (bit >>> 6)] >>> bit & inside);
        }
        return found;
    }

    private long at(long address, int row) {
        return Block.word(address + bytes(row)) & mask;
    }

    /** 1 if {@code left <= right}, unsigned; otherwise 0. */
    private static long atMost(long left, long right) {
        return ((~left | right) & ((left ^ right) | ~(right - left))) >>> 63;
    }
}
