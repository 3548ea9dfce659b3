package dev.biengine.accelerator.storage.chunk;

import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * The kernels over unsigned numbers of one width. Each is written once: the width is fixed while a loop runs, so the JIT
 * lifts the tests of it out and makes a loop for each width.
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
        this.wordScan = width <= Short.BYTES && MemoryUtil.LITTLE_ENDIAN ? new WordScan(width) : null;
    }

    /** The largest number, which stands for NULL where there are NULLs. */
    long mask() {
        return mask;
    }

    long bytes(int rows) {
        return (long) rows * width;
    }

    void write(Longs rows, int from, int to, long base, long address) {
        long[] values = rows.values();
        boolean[] nulls = rows.nulls();
        for (int row = from; row < to; row++) {
            put(width, address, row - from, nulls[row] ? mask : values[row] - base);
        }
    }

    void read(long address, long base, int from, int count, long[] values, int offset) {
        int bytes = width;
        long first = address + bytes(from);
        for (int i = 0; i < count; i++) {
            values[offset + i] = base + at(bytes, first, i);
        }
    }

    long get(long address, int row) {
        return at(width, address, row);
    }

    void readNulls(long address, int from, int count, boolean[] nulls, int offset) {
        int bytes = width;
        long first = address + bytes(from);
        long nullNumber = mask;
        for (int i = 0; i < count; i++) {
            nulls[offset + i] = at(bytes, first, i) == nullNumber;
        }
    }

    void gather(long address, long base, int[] rows, int count, long[] values) {
        int bytes = width;
        for (int i = 0; i < count; i++) {
            values[i] = base + at(bytes, address, rows[i]);
        }
    }

    void gatherNulls(long address, int[] rows, int count, boolean[] nulls) {
        int bytes = width;
        long nullNumber = mask;
        for (int i = 0; i < count; i++) {
            nulls[i] = at(bytes, address, rows[i]) == nullNumber;
        }
    }

    /** Lists the rows whose numbers are from {@code low} to {@code low + span}. */
    int selectRange(long address, long low, long span, int from, int to, int[] rows, int offset) {
        if (wordScan == null) {
            return selectEach(address, low, span, from, to, rows, offset);
        }
        int rest = to - (to - from) % WordScan.STRIDE_ROWS;
        int found = wordScan.select(address, low, low + span, from, rest, rows, offset);
        return selectEach(address, low, span, rest, to, rows, found);
    }

    int refineRange(long address, long low, long span, int[] rows, int offset, int end) {
        int bytes = width;
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += (int) isWithin(bytes, at(bytes, address, row) - low, span);
        }
        return found;
    }

    /** Lists the rows in the range whose bit is set; the bit of {@code low} is number {@code firstBit}. */
    int selectMembers(
            long address, long low, long span, long[] bits, long firstBit, int from, int to, int[] rows, int offset) {
        int bytes = width;
        int found = offset;
        for (int row = from; row < to; row++) {
            rows[found] = row;
            found += isMember(at(bytes, address, row) - low, span, bits, firstBit);
        }
        return found;
    }

    int refineMembers(long address, long low, long span, long[] bits, long firstBit, int[] rows, int offset, int end) {
        int bytes = width;
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += isMember(at(bytes, address, row) - low, span, bits, firstBit);
        }
        return found;
    }

    /** For a bitmap that has a bit for every number here: the bit of zero is number {@code zeroBit}. */
    int selectCovered(long address, long[] bits, long zeroBit, int from, int to, int[] rows, int offset) {
        int bytes = width;
        int found = offset;
        for (int row = from; row < to; row++) {
            rows[found] = row;
            found += bit(bits, at(bytes, address, row) + zeroBit);
        }
        return found;
    }

    int refineCovered(long address, long[] bits, long zeroBit, int[] rows, int offset, int end) {
        int bytes = width;
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += bit(bits, at(bytes, address, row) + zeroBit);
        }
        return found;
    }

    private int selectEach(long address, long low, long span, int from, int to, int[] rows, int offset) {
        int bytes = width;
        int found = offset;
        for (int row = from; row < to; row++) {
            rows[found] = row;
            found += (int) isWithin(bytes, at(bytes, address, row) - low, span);
        }
        return found;
    }

    private static long at(int bytes, long address, long row) {
        if (bytes == Long.BYTES) {
            return MemoryUtil.getLong(address + row * Long.BYTES);
        } else if (bytes == Integer.BYTES) {
            return Integer.toUnsignedLong(MemoryUtil.getInt(address + row * Integer.BYTES));
        } else if (bytes == Short.BYTES) {
            return Short.toUnsignedLong(MemoryUtil.getShort(address + row * Short.BYTES));
        }
        return Byte.toUnsignedLong(MemoryUtil.getByte(address + row));
    }

    private static void put(int bytes, long address, long row, long number) {
        if (bytes == Long.BYTES) {
            MemoryUtil.putLong(address + row * Long.BYTES, number);
        } else if (bytes == Integer.BYTES) {
            MemoryUtil.putInt(address + row * Integer.BYTES, (int) number);
        } else if (bytes == Short.BYTES) {
            MemoryUtil.putShort(address + row * Short.BYTES, (short) number);
        } else {
            MemoryUtil.putByte(address + row, (byte) number);
        }
    }

    /** 1 if {@code distance <= span}, unsigned; otherwise 0. Only eight bytes can make a span negative. */
    private static long isWithin(int bytes, long distance, long span) {
        if (bytes == Long.BYTES) {
            return ((~distance | span) & ((distance ^ span) | ~(span - distance))) >>> 63;
        }
        return ((distance - (span + 1)) & ~distance) >>> 63;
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
