package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.value.Dictionary;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;

/** Speeds up an order: most comparisons among a range of codes are decided by one long for each. */
final class PrefixOrder implements IntBinaryOperator {
    private static final int LARGEST_BYTE = 0xFF;

    private final int from;
    private final long[] prefixes;
    private final IntBinaryOperator order;

    /** Of two codes with different prefixes, the one with the lower, as an unsigned number, comes first. */
    PrefixOrder(int from, int to, IntToLongFunction prefix, IntBinaryOperator order, Cancellation step) {
        this.from = from;
        this.order = order;
        prefixes = new long[to - from];
        for (int code = from; code < to; code++) {
            step.check();
            prefixes[code - from] = prefix.applyAsLong(code);
        }
    }

    /** For plain texts, by the first eight characters after those that all have in common. */
    static PrefixOrder ofTexts(Dictionary texts, int from, int to, IntBinaryOperator order, Cancellation step) {
        String first = texts.text(from);
        int common = first.length();
        for (int code = from + 1; code < to && common > 0; code++) {
            step.check();
            String text = texts.text(code);
            int same = 0;
            while (same < Math.min(common, text.length()) && text.charAt(same) == first.charAt(same)) {
                same++;
            }
            common = same;
        }
        int start = common;
        return new PrefixOrder(from, to, code -> prefixOf(texts.text(code), start), order, step);
    }

    @Override
    public int applyAsInt(int left, int right) {
        int known =
                left < from || right < from ? 0 : Long.compareUnsigned(prefixes[left - from], prefixes[right - from]);
        return known != 0 ? known : order.applyAsInt(left, right);
    }

    /** Ends at a character that a byte cannot tell from others, since those after it no longer decide. */
    private static long prefixOf(String text, int start) {
        long prefix = 0;
        int character = 0;
        for (int i = 0; i < Long.BYTES && start + i < text.length() && character < LARGEST_BYTE; i++) {
            character = Math.min(text.charAt(start + i), LARGEST_BYTE);
            prefix |= (long) character << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return prefix;
    }
}
