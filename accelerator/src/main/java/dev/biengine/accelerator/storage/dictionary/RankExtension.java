package dev.biengine.accelerator.storage.dictionary;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Ranks a dictionary that has grown, comparing only its new entries. */
final class RankExtension {
    private RankExtension() {}

    /** The ranks of {@code size} codes, given those of the first few. */
    static int[] extend(int[] known, int size, IntBinaryOperator order) {
        int[] holders = holdersOf(known);
        int[] added = IntStream.range(known.length, size).toArray();
        sort(added.clone(), added, 0, added.length, order);

        int[] ranks = new int[size];
        // At each old rank, how many new ranks come right before it; then how many come before it in all.
        int[] shifts = new int[holders.length + 1];
        int newRanks = 0;
        int place = 0;
        for (int i = 0; i < added.length; i++) {
            int code = added[i];
            if (i > 0 && order.applyAsInt(added[i - 1], code) == 0) {
                ranks[code] = ranks[added[i - 1]];
                continue;
            }
            place = firstNotBelow(holders, place, code, order);
            ranks[code] = place + newRanks;
            if (place == holders.length || order.applyAsInt(holders[place], code) != 0) {
                shifts[place]++;
                newRanks++;
            }
        }
        for (int rank = 1; rank < shifts.length; rank++) {
            shifts[rank] += shifts[rank - 1];
        }
        for (int code = 0; code < known.length; code++) {
            ranks[code] = known[code] + shifts[known[code]];
        }
        return ranks;
    }

    /** For each rank, a code that has it. */
    private static int[] holdersOf(int[] ranks) {
        int[] holders = new int[Arrays.stream(ranks).max().orElse(-1) + 1];
        for (int code = 0; code < ranks.length; code++) {
            holders[ranks[code]] = code;
        }
        return holders;
    }

    private static int firstNotBelow(int[] holders, int from, int code, IntBinaryOperator order) {
        int low = from;
        int high = holders.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (order.applyAsInt(holders[middle], code) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Merge-sorts a range that both arrays hold into {@code target}. The JDK would need an object for each code. */
    private static void sort(int[] source, int[] target, int from, int to, IntBinaryOperator order) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        sort(target, source, from, middle, order);
        sort(target, source, middle, to, order);
        if (order.applyAsInt(source[middle - 1], source[middle]) <= 0) {
            System.arraycopy(source, from, target, from, to - from);
            return;
        }
        int left = from;
        int right = middle;
        for (int i = from; i < to; i++) {
            boolean takeLeft = right == to || (left < middle && order.applyAsInt(source[left], source[right]) <= 0);
            target[i] = takeLeft ? source[left++] : source[right++];
        }
    }
}
