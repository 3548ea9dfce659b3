package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.value.Domain;

/** One column of a key. A row whose long lies outside the bounds has no key. */
public record KeyPart(Expression value, long min, long max, Null whenNull) {
    /** What a NULL in the column means. */
    public enum Null {
        /** The row has no key, and so matches nothing. */
        NO_KEY,
        /** A value of its own, before all others. */
        FIRST,
        /** A value of its own, after all others. */
        LAST
    }

    /** Every row has a key, and NULL is a value that sorts first. */
    public static KeyPart of(Expression value) {
        return of(value, Null.FIRST);
    }

    public static KeyPart of(Expression value, Null whenNull) {
        Domain domain = value.domain();
        return new KeyPart(value, domain.min(), domain.max(), domain.nullable() ? whenNull : Null.NO_KEY);
    }

    /** Packs another expression in the same way. */
    public KeyPart with(Expression other) {
        return new KeyPart(other, min, max, whenNull);
    }

    /** How many different digits the part has, NULL's included. */
    double radix() {
        return (double) max - min < 0x1p61 ? (double) digits() : Double.POSITIVE_INFINITY;
    }

    long digits() {
        return max - min + (whenNull == Null.NO_KEY ? 1 : 2);
    }

    /** The long whose digit is zero. */
    long base() {
        return whenNull == Null.FIRST ? min - 1 : min;
    }

    long nullDigit() {
        return whenNull == Null.FIRST ? 0 : digits() - 1;
    }

    boolean mayBeOutOfBounds() {
        return value.domain().min() < min || value.domain().max() > max;
    }
}
