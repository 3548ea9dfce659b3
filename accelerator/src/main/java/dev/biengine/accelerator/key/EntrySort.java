package dev.biengine.accelerator.key;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.sort.RadixSort;
import dev.biengine.accelerator.sort.SortWords;
import dev.biengine.accelerator.sort.Sorted;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * Sorts codes by their entries. A radix sort orders them by the sixteen bytes after those that all have in common, or by
 * the type's prefix, and each run that ties there is sorted in turn.
 */
record EntrySort(Dictionary dictionary, Resources resources) {
    private static final int MIN_RADIX_ENTRIES = 64;
    private static final int MAX_ROUNDS = 8;
    private static final int READ_AT_ONCE = 64;

    /** Is given an entry's bytes. */
    @FunctionalInterface
    private interface Reader {
        void accept(int index, byte[] bytes, int from, int to);
    }

    void sort(int[] codes) {
        sort(codes, 0, codes.length, hasOrderedBytes() ? MAX_ROUNDS : 1);
    }

    private boolean hasOrderedBytes() {
        return dictionary.layout().isOrdered();
    }

    private void sort(int[] codes, int from, int to, int rounds) {
        int[] unsorted = Arrays.copyOfRange(codes, from, to);
        if (unsorted.length < MIN_RADIX_ENTRIES || rounds == 0) {
            int[] sorted = unsorted.clone();
            mergeSort(unsorted, sorted, 0, sorted.length, resources.statement().sparingCancellation());
            System.arraycopy(sorted, 0, codes, from, sorted.length);
            return;
        }
        List<long[]> words = hasOrderedBytes() ? leadingWords(unsorted) : List.of(prefixes(unsorted));
        Sorted sorted = RadixSort.order(new SortWords(words), unsorted.length, resources);
        List<int[]> ties = new ArrayList<>();
        for (int start = 0, end; start < unsorted.length; start = end) {
            end = sorted.endOfRun(start, words.size());
            for (int i = start; i < end; i++) {
                codes[from + i] = unsorted[sorted.rows()[i]];
            }
            if (end - start > 1) {
                ties.add(new int[] {from + start, from + end});
            }
        }
        resources.statement().forEach(ties.size(), tie -> sort(codes, ties.get(tie)[0], ties.get(tie)[1], rounds - 1));
    }

    private long[] prefixes(int[] codes) {
        Cancellation step = resources.statement().sparingCancellation();
        long[] prefixes = new long[codes.length];
        for (int i = 0; i < codes.length && dictionary.type().kind() != Kind.TEXT; i++) {
            step.check();
            prefixes[i] = dictionary.type().orderPrefix(dictionary.value(codes[i])) ^ Long.MIN_VALUE;
        }
        return prefixes;
    }

    private List<long[]> leadingWords(int[] codes) {
        byte[] first = dictionary.layout().toBytes(dictionary.value(codes[0]));
        byte[] model = Words.padded(first);
        AtomicInteger common = new AtomicInteger(first.length);
        read(codes, () -> common.get() > 0, (index, bytes, from, to) -> {
            int same = Words.commonPrefix(bytes, from, model, 0, Math.min(common.get(), to - from));
            if (same < common.get()) {
                common.accumulateAndGet(same, Math::min);
            }
        });
        int skipped = common.get();
        long[][] words = new long[2][codes.length];
        read(codes, () -> true, (index, bytes, from, to) -> {
            for (int word = 0, at = from + skipped; word < words.length; word++, at += Long.BYTES) {
                words[word][index] = Words.prefix(bytes, at, to);
            }
        });
        return List.of(words);
    }

    private void read(int[] codes, BooleanSupplier wanted, Reader reader) {
        resources.statement().forRanges(codes.length, (from, to) -> {
            try (QueryMemory memory = resources.statement().newStage()) {
                Arena arena = new Arena(memory::reserve);
                long[] some = new long[READ_AT_ONCE];
                long[] spans = new long[READ_AT_ONCE];
                for (int start = from; start < to && wanted.getAsBoolean(); start += READ_AT_ONCE) {
                    int count = Math.min(READ_AT_ONCE, to - start);
                    for (int i = 0; i < count; i++) {
                        some[i] = codes[start + i];
                    }
                    arena.clear();
                    dictionary.read(some, null, count, arena, spans);
                    for (int i = 0; i < count; i++) {
                        reader.accept(start + i, arena.array(), Arena.start(spans[i]), Arena.end(spans[i]));
                    }
                }
            }
        });
    }

    /** Sorts a range that both arrays hold into {@code target}. The JDK would need an object for each code. */
    private void mergeSort(int[] source, int[] target, int from, int to, Cancellation step) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(target, source, from, middle, step);
        mergeSort(target, source, middle, to, step);
        if (dictionary.compare(source[middle - 1], source[middle]) <= 0) {
            System.arraycopy(source, from, target, from, to - from);
            return;
        }
        for (int i = from, left = from, right = middle; i < to; i++) {
            step.check();
            boolean takeLeft = right == to || (left < middle && dictionary.compare(source[left], source[right]) <= 0);
            target[i] = takeLeft ? source[left++] : source[right++];
        }
    }
}
