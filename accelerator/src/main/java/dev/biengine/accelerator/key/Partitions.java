package dev.biengine.accelerator.key;

import dev.biengine.accelerator.runtime.QueryMemory;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows of longs, spread by their keys' hash over parts that are small enough to work on within the processor's cache.
 * Filled by one thread; after that any thread may read a part.
 */
public final class Partitions {
    public static final int COUNT = 256;

    /** Below the bits that a hash table uses. */
    private static final int HASH_SHIFT = 24;

    private static final int BLOCK_ROWS = 512;

    /** Receives some rows, column by column, in arrays that are reused. */
    @FunctionalInterface
    public interface Reader {
        void accept(long[][] columns, int count);
    }

    private final int width;
    private final QueryMemory memory;
    private final List<List<long[]>> blocks = new ArrayList<>();
    private final long[][] lastBlocks = new long[COUNT][0];
    private final int[] used = new int[COUNT];
    private long[] hashes = new long[0];

    public Partitions(int width, QueryMemory memory) {
        this.width = width;
        this.memory = memory;
        for (int part = 0; part < COUNT; part++) {
            blocks.add(new ArrayList<>());
        }
    }

    /** Adds rows. Those with equal {@code keyWords} go to the same part. */
    public void add(long[][] keyWords, long[][] columns, int count) {
        hashes = hashes.length < count ? new long[count] : hashes;
        long[] batchHashes = hashes;
        HashKeyTable.hash(keyWords, 0, count, batchHashes);
        long[] first = columns[0];
        for (int row = 0; row < count; row++) {
            int part = (int) (batchHashes[row] >>> HASH_SHIFT) & (COUNT - 1);
            if (used[part] == lastBlocks[part].length) {
                extend(part);
            }
            long[] block = lastBlocks[part];
            int offset = used[part];
            block[offset] = first[row];
            for (int column = 1; column < columns.length; column++) {
                block[offset + column] = columns[column][row];
            }
            used[part] = offset + columns.length;
        }
    }

    public int rowCount(int part) {
        return blocks.get(part).size() * BLOCK_ROWS - (lastBlocks[part].length - used[part]) / width;
    }

    /** Passes on a part's rows, at most {@code batchRows} at a time, and frees them. */
    public void drain(int part, int batchRows, Reader reader) {
        int remaining = rowCount(part);
        long[][] columns = new long[width][Math.min(batchRows, BLOCK_ROWS)];
        for (long[] block : blocks.get(part)) {
            int rows = Math.min(remaining, BLOCK_ROWS);
            remaining -= rows;
            for (int from = 0; from < rows; from += batchRows) {
                int count = Math.min(batchRows, rows - from);
                for (int column = 0; column < width; column++) {
                    copyColumn(block, from * width + column, count, columns[column]);
                }
                reader.accept(columns, count);
            }
            memory.release((long) Long.BYTES * block.length);
        }
        blocks.get(part).clear();
    }

    private void copyColumn(long[] block, int first, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = block[first + row * width];
        }
    }

    private void extend(int part) {
        memory.reserve((long) Long.BYTES * width * BLOCK_ROWS);
        lastBlocks[part] = new long[width * BLOCK_ROWS];
        blocks.get(part).add(lastBlocks[part]);
        used[part] = 0;
    }
}
