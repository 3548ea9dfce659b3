package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.memory.Block;
import java.util.stream.IntStream;

/**
 * Tests a range on all the one- or two-byte numbers of a word at once.
 *
 * <p>Without its top bit, a number can be added to or taken from a constant with no carry into its neighbour, and the top
 * bit of the result is a comparison. One multiplication gathers these bits, and only the rows that match are visited.
 */
final class WordScan {
    /** As many rows as a long has bits. */
    static final int STRIDE_ROWS = Long.SIZE;

    private final int width;
    private final long topBit;
    private final long ones;
    private final long gatherer;

    WordScan(int width) {
        int bits = Byte.SIZE * width;
        int lanes = Long.BYTES / width;
        this.width = width;
        this.topBit = 1L << (bits - 1);
        this.ones =
                IntStream.range(0, lanes).mapToLong(lane -> 1L << (lane * bits)).sum();
        this.gatherer = IntStream.range(0, lanes)
                .mapToLong(lane -> 1L << (lane * (bits - 1)))
                .sum();
    }

    /** Lists the rows whose numbers are from {@code low} to {@code high}. The rows are a whole number of strides. */
    int select(long address, long low, long high, int from, int to, int[] rows, int offset) {
        long tops = topBit * ones;
        long toLow = tops - (low & ~topBit) * ones;
        long toHigh = tops | high * ones;
        boolean acrossTop = low < topBit && high >= topBit;
        long topClear = high < topBit ? -1 : 0;
        int lanes = Long.BYTES / width;
        long newest = -1L << (Long.SIZE - lanes);
        long multiplier = gatherer;
        int words = STRIDE_ROWS / lanes;
        int found = offset;
        for (int row = from; row < to; row += STRIDE_ROWS) {
            long first = address + (long) row * width;
            long matches = 0;
            for (int i = 0; i < words; i += 2) {
                long at = first + (long) i * Long.BYTES;
                long one = test(Block.word(at), tops, toLow, toHigh, acrossTop, topClear);
                long two = test(Block.word(at + Long.BYTES), tops, toLow, toHigh, acrossTop, topClear);
                matches = matches >>> lanes | (one * multiplier & newest);
                matches = matches >>> lanes | (two * multiplier & newest);
            }
            found = list(matches, row, rows, found);
        }
        return found;
    }

    /** Appends the rows of a stride whose bits are set, and returns the new end. */
    static int list(long matches, int firstRow, int[] rows, int end) {
        int found = end;
        for (long rest = matches; rest != 0; rest &= rest - 1) {
            rows[found++] = firstRow + Long.numberOfTrailingZeros(rest);
        }
        return found;
    }

    private static long test(long word, long tops, long toLow, long toHigh, boolean acrossTop, long topClear) {
        long lowBits = word & ~tops;
        long atLeastLow = lowBits + toLow;
        long atMostHigh = toHigh - lowBits;
        return tops
                & (acrossTop
                        ? (atLeastLow & ~word) | (atMostHigh & word)
                        : atLeastLow & atMostHigh & (word ^ topClear));
    }
}
