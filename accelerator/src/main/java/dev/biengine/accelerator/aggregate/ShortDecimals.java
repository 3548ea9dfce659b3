package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.value.Values;

/**
 * For a DECFLOAT sum of doubles, the host adds their printed forms. The short ones, such as 0.1, are added apart from the
 * rest, as whole units, so that a sum of nothing else is exact.
 */
final class ShortDecimals {
    static final double UNITS_PER_ONE = 1e6;
    static final int SCALE = 6;

    private ShortDecimals() {}

    static double nearestUnits(double value) {
        return Math.rint(value * UNITS_PER_ONE);
    }

    /** Whether a value lies within {@code slack} doubles of these units, at most eight, and they are few enough. */
    static boolean isShort(double value, double units, long slack) {
        // The first test spares most other values the division.
        return Math.abs(value * UNITS_PER_ONE - units) <= Math.abs(units) * 0x1p-48
                && Math.abs(units) < Values.SHORT_DECIMAL_LIMIT
                && Math.abs(Double.doubleToRawLongBits(Math.abs(value))
                                - Double.doubleToRawLongBits(Math.abs(units / UNITS_PER_ONE)))
                        <= slack;
    }
}
