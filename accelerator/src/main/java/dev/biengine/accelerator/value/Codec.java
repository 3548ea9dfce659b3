package dev.biengine.accelerator.value;

/**
 * How a long stands for a SQL value. Every vector is an array of longs, so each operator is written once for all types.
 */
public sealed interface Codec {
    Scaled WHOLE = new Scaled(0);
    FloatBits FLOAT_BITS = new FloatBits();
    Boxed BOXED = new Boxed();

    /**
     * The number {@code long / 10^scale}. A BOOLEAN is 0 or 1, a DATE counts days from 1970, a TIME seconds from
     * midnight and a TIMESTAMP seconds from 1970. A DECIMAL has exactly this scale. A DOUBLE is the nearest one to a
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

    /**
     * DECIMAL values that print with other scales than they are counted in, as {@code CASE WHEN c THEN price ELSE 0 END}
     * and {@code price / 2} give. The low bits hold the value's own scale, and the rest the number in units of
     * {@code 10^-scale}. Never stored in the cache.
     */
    record MixedScale(int scale, int maxOwnScale) implements Codec {
        public static final int SCALE_BITS = 6;
        public static final int SCALE_MASK = (1 << SCALE_BITS) - 1;
    }

    /** A position in a dictionary. Codes say nothing about order. */
    record Coded(Dictionary dictionary) implements Codec {}

    /** No long at all: host values in {@link Vector#objects()}, which last for one batch. Never stored. */
    record Boxed() implements Codec {}
}
