package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.chunk.Flags;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A test of one column's longs that a chunk can apply without decoding them. NULL never matches. */
public sealed interface Match {
    /** Nothing smaller matches. */
    long low();

    /** Nothing larger matches. */
    long high();

    /** The match for a bitmap of the longs from {@code low}: a range if they are consecutive. */
    static Match ofBits(long low, long[] bits) {
        long members = 0;
        long first = -1;
        long last = -1;
        for (int word = 0; word < bits.length; word++) {
            if (bits[word] != 0) {
                members += Long.bitCount(bits[word]);
                first = first < 0 ? (long) word * Long.SIZE + Long.numberOfTrailingZeros(bits[word]) : first;
                last = (word + 1L) * Long.SIZE - 1 - Long.numberOfLeadingZeros(bits[word]);
            }
        }
        if (members == 0) {
            return Range.EMPTY;
        }
        return members == last - first + 1
                ? new Range(low + first, low + last)
                : new Members(low + first, low + last, low, bits);
    }

    /** Whether every long from {@code min} to {@code max} is known to match. */
    default boolean covers(long min, long max) {
        return this instanceof Range && low() <= min && high() >= max;
    }

    /** Everything between the bounds, inclusive. */
    record Range(long low, long high) implements Match {
        public static final Range EMPTY = new Range(0, -1);

        /** The longs from {@code min} to {@code max} that pass a test whose answer changes at most once among them. */
        public static Range where(long min, long max, LongPredicate holds) {
            boolean lowEnd = holds.test(min);
            if (lowEnd == holds.test(max)) {
                return lowEnd ? new Range(min, max) : EMPTY;
            }
            long low = min;
            long high = max;
            while (high - low != 1) {
                long middle = low + ((high - low) >>> 1);
                if (holds.test(middle) == lowEnd) {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            return lowEnd ? new Range(min, low) : new Range(high, max);
        }

        public boolean isEmpty() {
            return low > high;
        }
    }

    /**
     * The values for which bit {@code value - origin} is set. The bitmap may reach beyond the bounds, with no bit set there; a scan is faster
     * if it spans all of a chunk's values.
     */
    record Members(
            long low,
            long high,
            long origin,
            long[] bits,
            @Nullable Flags flags) implements Match {
        public Members(long low, long high, long origin, long[] bits) {
            this(low, high, origin, bits, null);
        }

        public Members(long low, long high, long[] bits) {
            this(low, high, low, bits);
        }

        /** The same with a byte for each bit, which a scan tests faster while they stay in the processor's cache. */
        public Members withFlags(QueryMemory memory) {
            return new Members(low, high, origin, bits, new Flags(bits, memory));
        }

        /** Whether there is a bit for every value from {@code min} to {@code max}. */
        public boolean spans(long min, long max) {
            return origin <= min && (max - origin) >>> 6 < bits.length;
        }

        /** The smallest member from {@code from} to {@code to}, which lie within the bounds; else {@code to}. */
        public long next(long from, long to) {
            long bit = from - origin;
            int lastWord = (int) ((to - origin) >>> 6);
            int word = (int) (bit >>> 6);
            long remaining = bits[word] & (-1L << bit);
            while (remaining == 0 && word < lastWord) {
                remaining = bits[++word];
            }
            long found = (long) word * Long.SIZE + Long.numberOfTrailingZeros(remaining);
            return origin + Math.min(found, to - origin);
        }

        /** For a value within the bounds. */
        public boolean contains(long value) {
            long bit = value - origin;
            return (bits[(int) (bit >>> 6)] >>> bit & 1) != 0;
        }

        /** About how many members lie from {@code from} to {@code to}, which lie within the bounds; never too few. */
        public long count(long from, long to) {
            long count = 0;
            for (int word = (int) ((from - origin) >>> 6); word <= (to - origin) >>> 6; word++) {
                count += Long.bitCount(bits[word]);
            }
            return count;
        }
    }
}
