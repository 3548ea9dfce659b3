package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of row numbers by words of longs. It sorts by a word's leading bits, and then each run that ties on them
 * by what follows, so a large input soon falls into pieces that threads sort within their processor's cache.
 */
public final class RadixSort {
    private static final int INSERTION_SORT_LIMIT = 32;
    private static final int MAX_DIGIT_BITS = 11;
    /** With this many more bits than a run has rows, few of them tie. */
    private static final int SPARE_BITS = 6;

    private static final int BYTES_PER_ROW = 28;

    private final List<long[]> words;
    private final StatementContext statement;
    /** A range of more rows is shared out between threads. */
    private final int pieceRows;

    private final int[] rows;
    private final int[] sharedWords;
    private final long[] keys;
    private final int[] spareRows;
    private final long[] spareKeys;

    private RadixSort(List<long[]> words, int rowCount, StatementContext statement) {
        this.words = words;
        this.statement = statement;
        pieceRows = statement.rangeRows();
        rows = new int[rowCount];
        Arrays.setAll(rows, row -> row);
        sharedWords = new int[rowCount];
        keys = new long[rowCount];
        spareRows = new int[rowCount];
        spareKeys = new long[rowCount];
    }

    /** The rows from zero up to {@code rowCount}, in the words' order. */
    public static Sorted order(SortWords words, int rowCount, Resources resources) {
        resources.memory().reserve((long) BYTES_PER_ROW * rowCount);
        RadixSort sort = new RadixSort(words.words(), rowCount, resources.statement());
        sort.sortByWord(0, 0, rowCount);
        resources.memory().release((long) (BYTES_PER_ROW - 2 * Integer.BYTES) * rowCount);
        return new Sorted(sort.rows, sort.sharedWords);
    }

    /** Sorts rows that tie on all earlier words. */
    private void sortByWord(int level, int from, int to) {
        if (level == words.size()) {
            Arrays.fill(sharedWords, Math.min(from + 1, to), to, level);
        } else if (to - from <= pieceRows) {
            loadKeys(words.get(level), from, to);
            sortByKeys(level, from, to);
        } else {
            statement.forRanges(to - from, (start, end) -> loadKeys(words.get(level), from + start, from + end));
            sortByKeys(level, from, to);
        }
    }

    private void loadKeys(long[] word, int from, int to) {
        for (int i = from; i < to; i++) {
            keys[i] = word[rows[i]];
        }
    }

    private void sortByKeys(int level, int from, int to) {
        if (to - from <= INSERTION_SORT_LIMIT) {
            insertionSort(from, to);
            sortRuns(level, 0, 0, from, to);
            return;
        }
        long min = keys[from];
        long max = min;
        boolean sorted = true;
        for (int i = from; i < to; i++) {
            if (keys[i] < max) {
                sorted = false;
                min = Math.min(min, keys[i]);
            } else {
                max = keys[i];
            }
        }
        int bits = sorted ? 0 : Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
        int affordable = Math.min(MAX_DIGIT_BITS, rowBits);
        int wanted = Math.min(bits, to - from > pieceRows ? affordable : rowBits + SPARE_BITS);
        int passes = (wanted + affordable - 1) / affordable;
        int digitBits = passes == 0 ? 0 : Math.min(affordable, (bits + passes - 1) / passes);
        int unsortedBits = Math.max(0, bits - passes * digitBits);
        for (int pass = 0; pass < passes; pass++) {
            distribute(new Digit(min, unsortedBits + pass * digitBits, (1 << digitBits) - 1), from, to);
        }
        if (to - from <= pieceRows) {
            sortRuns(level, min, unsortedBits, from, to);
        } else {
            sortRunsInParallel(level, min, unsortedBits, from, to);
        }
    }

    private void sortRunsInParallel(int level, long min, int unsortedBits, int from, int to) {
        List<Integer> cuts = new ArrayList<>(List.of(from));
        for (int cut = from; cut < to; ) {
            cut = endOfRun(min, unsortedBits, cut + Math.min(pieceRows, to - cut) - 1, to);
            cuts.add(cut);
        }
        cuts.subList(1, cuts.size() - 1).forEach(cut -> sharedWords[cut] = level);
        statement.forEach(
                cuts.size() - 1, piece -> sortRuns(level, min, unsortedBits, cuts.get(piece), cuts.get(piece + 1)));
    }

    /** Sorts each run of keys that differ only in their unsorted bits. */
    private void sortRuns(int level, long min, int unsortedBits, int from, int to) {
        for (int start = from, end; start < to; start = end) {
            end = endOfRun(min, unsortedBits, start, to);
            if (start > from) {
                sharedWords[start] = level;
            }
            if (end - start > 1) {
                if (unsortedBits == 0) {
                    sortByWord(level + 1, start, end);
                } else {
                    sortByKeys(level, start, end);
                }
            }
        }
    }

    private int endOfRun(long min, int unsortedBits, int start, int to) {
        long prefix = (keys[start] - min) >>> unsortedBits;
        int end = start + 1;
        while (end < to && (keys[end] - min) >>> unsortedBits == prefix) {
            end++;
        }
        return end;
    }

    private record Digit(long min, int shift, int mask) {
        int of(long key) {
            return (int) ((key - min) >>> shift) & mask;
        }
    }

    /** One stable pass. Each piece of the range counts its digits, and then knows where its rows go. */
    private void distribute(Digit digit, int from, int to) {
        int[][] places = new int[(to - from - 1) / pieceRows + 1][];
        statement.forRanges(
                to - from, (start, end) -> places[start / pieceRows] = count(digit, from + start, from + end));
        int next = from;
        for (int value = 0; value <= digit.mask(); value++) {
            for (int[] ofPiece : places) {
                int count = ofPiece[value];
                ofPiece[value] = next;
                next += count;
            }
        }
        statement.forRanges(
                to - from, (start, end) -> scatter(digit, places[start / pieceRows], from + start, from + end));
        statement.forRanges(to - from, (start, end) -> {
            System.arraycopy(spareKeys, from + start, keys, from + start, end - start);
            System.arraycopy(spareRows, from + start, rows, from + start, end - start);
        });
    }

    private int[] count(Digit digit, int from, int to) {
        int[] counts = new int[digit.mask() + 1];
        for (int i = from; i < to; i++) {
            counts[digit.of(keys[i])]++;
        }
        return counts;
    }

    private void scatter(Digit digit, int[] places, int from, int to) {
        for (int i = from; i < to; i++) {
            int position = places[digit.of(keys[i])]++;
            spareKeys[position] = keys[i];
            spareRows[position] = rows[i];
        }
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
