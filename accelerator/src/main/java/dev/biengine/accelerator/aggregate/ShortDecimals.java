package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Values;

/**
 * For a DECFLOAT sum of doubles, the host adds their printed forms. The short ones, such as 0.1, are added apart from the
 * rest, as whole units, so that a sum of nothing else is exact.
 */
final class ShortDecimals {
    static final double UNITS_PER_ONE = 1e6;
    static final int SCALE = 6;

    private static final long LIMIT_BITS = Double.doubleToRawLongBits((double) Values.SHORT_DECIMAL_LIMIT);

    private ShortDecimals() {}

    static double nearestUnits(double value) {
        return Math.rint(value * UNITS_PER_ONE);
    }

    /** All ones if a value lies within {@code slack} doubles of these units and they are few enough; otherwise zero. */
    static long isShort(double value, double units, long slack) {
        long distance = Double.doubleToRawLongBits(Math.abs(value))
                - Double.doubleToRawLongBits(Math.abs(units / UNITS_PER_ONE));
        // Compared as bits, since NaN would be cast to 0.
        long excess = Double.doubleToRawLongBits(Math.abs(units)) - LIMIT_BITS;
        return ((distance - slack - 1) & ~(distance + slack) & excess) >> 63;
    }

    /** False only if none of these floats' bits is within sixteen doubles of a short decimal. It needs no division. */
    static boolean mayInclude(long[] floats, int count) {
        for (int i = 0; i < count; i++) {
            double units = FloatBits.decode(floats[i]) * UNITS_PER_ONE;
            if (Math.abs(units - Math.rint(units)) <= Math.abs(units) * 0x1p-47) {
                return true;
            }
        }
        return false;
    }
}
