package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Cesu8;
import java.math.BigDecimal;

/**
 * One of the host's SQL types, and the conversions between its values and Java's.
 *
 * <p>A host value is an opaque, immutable object that is never SQL NULL. Two are {@code equals} only if nobody can
 * tell them apart, except for {@link Kind#TEXT}, where that holds for their {@link #toText text}. Implementations are
 * thread-safe and have value equality. A conversion is called only for the kinds that it names.
 */
public interface ValueType {
    Kind kind();

    /** The declared digits after the point, for DECIMAL, times and durations; otherwise 0. */
    int scale();

    /** The declared precision: bits for INTEGER, digits for DECIMAL and DECFLOAT, characters for TEXT. */
    long precision();

    /** Orders two values of this type as ORDER BY does. Zero also means one group. */
    int compare(Object left, Object right);

    /** Whether values that compare as equal are the same in every way. Not so for 1.5 and 1.50, or 'a' and 'A'. */
    boolean hasOneFormPerValue();

    /** Whether this is TEXT that is compared as {@link String#compareTo} does. */
    boolean isPlainText();

    /** About how much heap a value's contents take, if they can be long; otherwise 0. */
    default long contentBytes(Object value) {
        return kind() == Kind.TEXT ? (long) Character.BYTES * toText(value).length() : 0;
    }

    /** The value that {@code units} stands for under {@link Codec.Scaled}. */
    Object fromScaled(long units, int scale);

    /**
     * The inverse of {@link #fromScaled}, for all but floats. It ignores the offset of a zoned time.
     *
     * @throws ArithmeticException if no long stands for exactly this value; a DECIMAL must have that very scale
     */
    long toScaled(Object value, int scale);

    /** For zoned times: {@link #fromScaled}, at another offset than UTC's. */
    default Object atOffset(long units, int scale, int offsetSeconds) {
        throw new IllegalStateException("Not a zoned type");
    }

    /** The seconds that a zoned time is ahead of UTC; otherwise 0. */
    default int offsetOf(Object value) {
        return 0;
    }

    /** For intervals. */
    default IntervalUnits units() {
        throw new IllegalStateException("Not an interval type");
    }

    /** For REAL and DOUBLE; for DECFLOAT, the double's printed form. */
    Object fromDouble(double value);

    /** For REAL and DOUBLE. */
    double toDouble(Object value);

    /** For DECIMAL and DECFLOAT. */
    Object fromDecimal(BigDecimal value);

    /**
     * For every kind of number; REAL and DOUBLE give their printed form.
     *
     * @throws ArithmeticException for NaN and the infinities
     */
    BigDecimal toDecimal(Object value);

    /** For TEXT. */
    Object fromText(String value);

    /** A TEXT value's characters, or any other value as the host's string functions see it. */
    String toText(Object value);

    /** One that holds every value. That of TEXT is {@link Cesu8}, and that of BINARY, UUID and JSON their own bytes. */
    Layout layout();

    /** An unsigned number that is never lower for a greater value, and the same for equal ones. */
    default long orderPrefix(Object value) {
        return 0;
    }
}
