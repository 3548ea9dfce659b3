package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Booleans, exact numbers, dates and times, as the host scales them. */
final class ExactFormat extends Format {
    private final int scale;

    ExactFormat(ValueType type, int scale) {
        super(type, new Codec.Scaled(scale));
        this.scale = scale;
    }

    @Override
    boolean encode(@Nullable Object[] values, int count, long[] out, int offset) {
        try {
            for (int i = 0; i < count; i++) {
                Object value = values[i];
                if (value != null) {
                    out[offset + i] = type.toScaled(value, scale);
                }
            }
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    @Override
    Object decode(long value) {
        return type.fromScaled(value, scale);
    }
}
