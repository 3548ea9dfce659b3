package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.memory.Block;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The kernels over unsigned numbers of one width, stored with their lowest byte first. Each reads a whole word and masks
 * it, so one loop serves all widths; a test of the width inside the loop made them up to four times slower.
 */
final class Lanes {
    static final Lanes EIGHT = new Lanes(Long.BYTES);
    static final List<Lanes> ALL = List.of(new Lanes(1), new Lanes(Short.BYTES), new Lanes(Integer.BYTES), EIGHT);

    private final int width;
    private final long mask;
    private final @Nullable WordScan wordScan;

    private Lanes(int width) {
        this.width = width;
        this.mask = -1L >>> (Long.SIZE - Byte.SIZE * width);
        this.wordScan = width <= Short.BYTES ? new WordScan(width) : null;
    }

    /** The largest number, which stands for NULL where there are NULLs. */
    long mask() {
        return mask;
    }

    long bytes(int rows) {
        return (long) rows * width;
    }

    /** With room for the whole word that starts at the last row. */
    long blockBytes(int rows) {
        return bytes(rows) + Long.BYTES - width;
    }

    /** May overwrite the rows that follow. */
    void write(Longs rows, int from, int to, long base, long address) {
        long[] values = rows.values();
        boolean[] nulls = rows.nulls();
        for (int row = from; row < to; row++) {
            Block.putWord(address + bytes(row - from), nulls[row] ? mask : values[row] - base);
        }
    }

    long get(long address, int row) {
        return Block.word(address + bytes(row)) & mask;
    }

    void read(long address, long base, int from, int count, long[] values, int offset) {
        long step = width;
        long ones = mask;
        long at = address + bytes(from);
        for (int i = offset; i < offset + count; i++, at += step) {
            values[i] = base + (Block.word(at) & ones);
        }
    }

    void readNulls(long address, int from, int count, boolean[] nulls, int offset) {
        long step = width;
        long ones = mask;
        long at = address + bytes(from);
        for (int i = offset; i < offset + count; i++, at += step) {
            nulls[i] = (Block.word(at) & ones) == ones;
        }
    }

    void gather(long address, long base, int[] rows, int count, long[] values) {
        long step = width;
        long ones = mask;
        for (int i = 0; i < count; i++) {
            values[i] = base + (Block.word(address + rows[i] * step) & ones);
        }
    }

    void gatherNulls(long address, int[] rows, int count, boolean[] nulls) {
        long step = width;
        long ones = mask;
        for (int i = 0; i < count; i++) {
            nulls[i] = (Block.word(address + rows[i] * step) & ones) == ones;
        }
    }

    /** Lists the rows whose numbers are from {@code low} to {@code low + span}. */
    int selectRange(long address, long low, long span, int from, int to, int[] rows, int offset) {
        int rest = wordScan == null ? from : to - (to - from) % WordScan.STRIDE_ROWS;
        int found = wordScan == null ? offset : wordScan.select(address, low, low + span, from, rest, rows, offset);
        long step = width;
        long ones = mask;
        long at = address + bytes(rest);
        for (int row = rest; row < to; row++, at += step) {
            rows[found] = row;
            found += isWithin((Block.word(at) & ones) - low, span);
        }
        return found;
    }

    int refineRange(long address, long low, long span, int[] rows, int offset, int end) {
        long step = width;
        long ones = mask;
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += isWithin((Block.word(address + row * step) & ones) - low, span);
        }
        return found;
    }

    /** Lists the rows in the range whose bit is set; the bit of {@code low} is number {@code firstBit}. */
    int selectMembers(
            long address, long low, long span, long[] bits, long firstBit, int from, int to, int[] rows, int offset) {
        long step = width;
        long ones = mask;
        long at = address + bytes(from);
        int found = offset;
        for (int row = from; row < to; row++, at += step) {
            rows[found] = row;
            found += isMember((Block.word(at) & ones) - low, span, bits, firstBit);
        }
        return found;
    }

    int refineMembers(long address, long low, long span, long[] bits, long firstBit, int[] rows, int offset, int end) {
        long step = width;
        long ones = mask;
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += isMember((Block.word(address + row * step) & ones) - low, span, bits, firstBit);
        }
        return found;
    }

    /** For a bitmap that has a bit for every number here: the bit of zero is number {@code zeroBit}. */
    int selectCovered(long address, long[] bits, long zeroBit, int from, int to, int[] rows, int offset) {
        long step = width;
        long ones = mask;
        long at = address + bytes(from);
        int found = offset;
        for (int row = from; row < to; row++, at += step) {
            rows[found] = row;
            found += bit(bits, (Block.word(at) & ones) + zeroBit);
        }
        return found;
    }

    /** 1 if {@code distance <= span}, unsigned; otherwise 0. */
    private static int isWithin(long distance, long span) {
        return (int) (((~distance | span) & ((distance ^ span) | ~(span - distance))) >>> 63);
    }

    /** 1 or 0. A span that has a bitmap is never negative. */
    private static int isMember(long distance, long span, long[] bits, long firstBit) {
        long within = ((distance - (span + 1)) & ~distance) >> 63;
        return bit(bits, (distance + firstBit) & within) & (int) within;
    }

    private static int bit(long[] bits, long number) {
        return (int) (bits[(int) (number >>> 6)] >>> number) & 1;
    }
}
