package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.Arrays;
import java.util.List;

/** A stable sort of row numbers by words of longs. A later word is read only where the earlier ones tie. */
public final class RadixSort {
    private static final int INSERTION_SORT_LIMIT = 48;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int BYTES_PER_ROW = 24;

    private final List<long[]> words;
    private final StatementContext statement;
    private final int[] rows;
    private final long[] keys;
    private final int[] spareRows;
    private final long[] spareKeys;
    private final int[] counts = new int[(1 << MAX_DIGIT_BITS) + 1];

    private RadixSort(List<long[]> words, int rowCount, StatementContext statement) {
        this.words = words;
        this.statement = statement;
        rows = new int[rowCount];
        Arrays.setAll(rows, row -> row);
        keys = new long[rowCount];
        spareRows = new int[rowCount];
        spareKeys = new long[rowCount];
    }

    /** The rows from zero up to {@code rowCount}, in the words' order. */
    public static int[] order(SortWords words, int rowCount, Resources resources) {
        resources.memory().reserve((long) BYTES_PER_ROW * rowCount);
        RadixSort sort = new RadixSort(words.words(), rowCount, resources.statement());
        sort.sort(0, 0, rowCount);
        resources.memory().release((long) (BYTES_PER_ROW - Integer.BYTES) * rowCount);
        return sort.rows;
    }

    private void sort(int level, int from, int to) {
        if (level == words.size() || to - from < 2) {
            return;
        }
        sortByWord(words.get(level), from, to);
        for (int start = from, end = from + 1; level + 1 < words.size() && start < to; start = end++) {
            while (end < to && keys[end] == keys[start]) {
                end++;
            }
            sort(level + 1, start, end);
        }
    }

    private void sortByWord(long[] word, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean sorted = true;
        for (int i = from; i < to; i++) {
            long key = word[rows[i]];
            keys[i] = key;
            sorted &= key >= max;
            min = Math.min(min, key);
            max = Math.max(max, key);
        }
        if (sorted) {
            return;
        }
        if (to - from <= INSERTION_SORT_LIMIT) {
            insertionSort(from, to);
            return;
        }
        int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int affordable = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int passes = (bits + affordable - 1) / affordable;
        int digitBits = (bits + passes - 1) / passes;
        for (int shift = 0; shift < bits; shift += digitBits) {
            statement.checkCancelled();
            distribute(min, shift, (1 << digitBits) - 1, from, to);
        }
    }

    private void distribute(long min, int shift, int mask, int from, int to) {
        Arrays.fill(counts, 0, mask + 2, 0);
        for (int i = from; i < to; i++) {
            counts[((int) ((keys[i] - min) >>> shift) & mask) + 1]++;
        }
        counts[0] = from;
        for (int digit = 0; digit < mask; digit++) {
            counts[digit + 1] += counts[digit];
        }
        for (int i = from; i < to; i++) {
            int position = counts[(int) ((keys[i] - min) >>> shift) & mask]++;
            spareKeys[position] = keys[i];
            spareRows[position] = rows[i];
        }
        System.arraycopy(spareKeys, from, keys, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int row = rows[i];
            int position = i;
            for (; position > from && keys[position - 1] > key; position--) {
                keys[position] = keys[position - 1];
                rows[position] = rows[position - 1];
            }
            keys[position] = key;
            rows[position] = row;
        }
    }
}
