package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Arena;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a long stands for a SQL value. Every vector is an array of longs, so each operator is written once for all types.
 */
public sealed interface Codec {
    Scaled WHOLE = new Scaled(0);
    FloatBits FLOAT_BITS = new FloatBits();
    Boxed BOXED = new Boxed();

    /** Those that times of a kind can have, narrowest first. */
    static List<Codec> ofTimes(Kind kind) {
        List<Integer> scales = List.of(0, 3, 6, 9);
        return Stream.<Codec>concat(
                        scales.stream().map(Scaled::new),
                        kind.isZoned() ? scales.stream().map(MixedOffset::new) : Stream.of())
                .toList();
    }

    /**
     * The number {@code long / 10^scale}. A BOOLEAN is 0 or 1, a DATE counts days from 1970, a TIME seconds from
     * midnight and a TIMESTAMP seconds from 1970; a zoned one is at UTC. An interval counts its last field. A DECIMAL has exactly this scale. A DOUBLE is the nearest one to a
     * decimal of at most 15 digits, which is also its printed form; REAL is never scaled.
     */
    record Scaled(int scale) implements Codec {
        public static final long SECONDS_PER_DAY = 86_400;
    }

    /**
     * The bits of a double, arranged so that the longs sort as SQL sorts the doubles, with NaN last. A DECFLOAT is the
     * double's printed form.
     */
    record FloatBits() implements Codec {
        public static long encode(double value) {
            // Adding zero turns -0.0 into 0.0, as the host does.
            return flipNegative(Double.doubleToLongBits(value + 0.0));
        }

        public static double decode(long bits) {
            return Double.longBitsToDouble(flipNegative(bits));
        }

        private static long flipNegative(long bits) {
            return bits ^ ((bits >> 63) >>> 1);
        }
    }

    /** A scaled number, and in the low bits a tag that tells equal values apart. */
    sealed interface Tagged extends Codec {
        int scale();

        int tagBits();

        int maxTag();

        default long tagMask() {
            return (1L << tagBits()) - 1;
        }
    }

    /** Zoned times at any offset of whole quarter hours. The number is what {@link Scaled} would have at UTC. */
    record MixedOffset(int scale) implements Tagged {
        public static final int SECONDS_PER_STEP = 900;
        public static final int UTC_TAG = 72;

        @Override
        public int tagBits() {
            return Byte.SIZE;
        }

        @Override
        public int maxTag() {
            return 2 * UTC_TAG;
        }

        /** Throws {@link ArithmeticException} if no long holds the two. */
        public long encode(long units, int offsetSeconds) {
            if (offsetSeconds % SECONDS_PER_STEP != 0) {
                throw new ArithmeticException("An odd offset");
            }
            return Math.multiplyExact(units, 1L << tagBits()) | (offsetSeconds / SECONDS_PER_STEP + UTC_TAG);
        }
    }

    /**
     * DECIMAL values that print with other scales than they are counted in, as {@code CASE WHEN c THEN price ELSE 0 END}
     * and {@code price / 2} give. The low bits hold the value's own scale, and the rest the number in units of
     * {@code 10^-scale}. Never stored in the cache.
     */
    record MixedScale(int scale, int maxOwnScale) implements Tagged {
        @Override
        public int tagBits() {
            return 6;
        }

        @Override
        public int maxTag() {
            return maxOwnScale;
        }
    }

    /** A position in a dictionary. Codes say nothing about order. */
    record Coded(Dictionary dictionary) implements Codec {}

    /** A span of the frame's {@link Arena}, which lasts for one batch. Never stored. */
    record Bytes(Layout layout) implements Codec {}

    /** No long at all: host values in {@link Vector#objects()}, which last for one batch. Never stored. */
    record Boxed() implements Codec {}
}
