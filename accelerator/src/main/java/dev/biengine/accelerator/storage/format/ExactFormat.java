package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import org.jspecify.annotations.Nullable;

/** Booleans, exact numbers, dates, times and intervals, as the host scales them. */
final class ExactFormat extends Format {
    ExactFormat(ValueType type, Codec codec) {
        super(type, codec);
    }

    @Override
    boolean encode(@Nullable Object[] values, int count, long[] out, int offset) {
        Codec codec = codec();
        try {
            for (int i = 0; i < count; i++) {
                Object value = values[i];
                if (value != null) {
                    out[offset + i] = Values.encode(type, codec, value);
                }
            }
            return true;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    @Override
    Object decode(long value) {
        return Values.decode(type, codec(), value);
    }
}
