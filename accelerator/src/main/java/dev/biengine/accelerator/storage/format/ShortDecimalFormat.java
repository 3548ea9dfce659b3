package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Doubles that are the nearest ones to decimals of at most 15 digits. No two such decimals have the same nearest
 * double, so the decimal is the shortest one that identifies the double, and is how the JDK prints it.
 */
final class ShortDecimalFormat extends Format {
    private static final double UNITS_LIMIT = 1e15;

    private final int scale;
    private final double unitsPerOne;

    ShortDecimalFormat(ValueType type, int scale) {
        super(type, new Codec.Scaled(scale));
        this.scale = scale;
        this.unitsPerOne = (double) PowersOfTen.of(scale);
    }

    @Override
    boolean encode(@Nullable Object[] values, int count, long[] out, int offset) {
        for (int i = 0; i < count; i++) {
            Object value = values[i];
            if (value != null) {
                double number = type.toDouble(value);
                double units = Math.rint(number * unitsPerOne);
                // Both operands are exact, so the quotient is the double nearest to the decimal.
                if (units / unitsPerOne != number || Math.abs(units) >= UNITS_LIMIT) {
                    return false;
                }
                out[offset + i] = (long) units;
            }
        }
        return true;
    }

    @Override
    Object decode(long value) {
        return type.fromScaled(value, scale);
    }
}
