package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.memory.Block;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * A byte for each bit of a bitmap, outside the heap, which a scan tests twice as fast. It reads them without bounds
 * checks, so it asks {@link #cover} first. Valid while the statement's memory is.
 */
public final class Flags {
    /** Clear flags at the end, where the NULLs of one- and two-byte numbers land. */
    private static final int PADDING = 1 << Short.SIZE;

    private static final long UNSIGNED_INT = 0xFFFFFFFFL;

    private final long address;
    private final long count;

    public Flags(long[] bits, QueryMemory memory) {
        count = (long) bits.length * Long.SIZE + PADDING;
        address = memory.allocateZeros(count);
        for (int word = 0; word < bits.length; word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                MemoryUtil.putByte(address + (long) word * Long.SIZE + Long.numberOfTrailingZeros(rest), (byte) 1);
            }
        }
    }

    /** Whether each number of a chunk has a flag, if that of zero is number {@code zero}, and NULL has a clear one. */
    boolean cover(Lanes lanes, long zero, long smallest, long largest, boolean hasNulls) {
        long ofNull = zero + lanes.mask();
        return MemoryUtil.LITTLE_ENDIAN
                && lanes != Lanes.EIGHT
                && has(zero + smallest)
                && has(zero + largest)
                && (!hasNulls || (has(ofNull) && MemoryUtil.getByte(address + ofNull) == 0));
    }

    /** Lists the rows whose numbers are flagged. */
    int select(Lanes lanes, long numbers, long zero, int from, int to, int[] rows, int offset) {
        long table = address + zero;
        long width = lanes.bytes(1);
        int found = offset;
        int row = from;
        for (; row <= to - Long.SIZE; row += Long.SIZE) {
            long first = numbers + row * width;
            long matches = width == Short.BYTES
                    ? ofShorts(first, table)
                    : width == 1 ? ofBytes(first, table) : ofInts(first, table);
            found = WordScan.list(matches, row, rows, found);
        }
        return refine(lanes, numbers, zero, rows, found, Chunk.listAll(row, to, rows, found));
    }

    int refine(Lanes lanes, long numbers, long zero, int[] rows, int offset, int end) {
        long table = address + zero;
        long width = lanes.bytes(1);
        long ones = lanes.mask();
        int found = offset;
        for (int i = offset; i < end; i++) {
            int row = rows[i];
            rows[found] = row;
            found += MemoryUtil.getByte(table + (Block.word(numbers + row * width) & ones));
        }
        return found;
    }

    private boolean has(long number) {
        return number >= 0 && number < count;
    }

    // A bit for each of 64 rows. One loop for all widths took half as long again.

    private static long ofBytes(long first, long table) {
        long matches = 0;
        for (int i = 0; i < Long.SIZE; i += 4) {
            long four = MemoryUtil.getInt(first + i) & UNSIGNED_INT;
            matches = append(matches, table, four & 0xFF, four >>> 8 & 0xFF, four >>> 16 & 0xFF, four >>> 24);
        }
        return matches;
    }

    private static long ofShorts(long first, long table) {
        long matches = 0;
        for (int i = 0; i < Long.SIZE * Short.BYTES; i += Long.BYTES) {
            long four = MemoryUtil.getLong(first + i);
            matches = append(matches, table, four & 0xFFFF, four >>> 16 & 0xFFFF, four >>> 32 & 0xFFFF, four >>> 48);
        }
        return matches;
    }

    private static long ofInts(long first, long table) {
        long matches = 0;
        for (int i = 0; i < Long.SIZE * Integer.BYTES; i += 2 * Long.BYTES) {
            long low = MemoryUtil.getLong(first + i);
            long high = MemoryUtil.getLong(first + i + Long.BYTES);
            matches = append(matches, table, low & UNSIGNED_INT, low >>> 32, high & UNSIGNED_INT, high >>> 32);
        }
        return matches;
    }

    private static long append(long matches, long table, long first, long second, long third, long fourth) {
        long four = MemoryUtil.getByte(table + first)
                | MemoryUtil.getByte(table + second) << 1
                | MemoryUtil.getByte(table + third) << 2
                | MemoryUtil.getByte(table + fourth) << 3;
        return matches >>> 4 | four << (Long.SIZE - 4);
    }
}
