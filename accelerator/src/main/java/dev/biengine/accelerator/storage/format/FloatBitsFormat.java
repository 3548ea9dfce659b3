package dev.biengine.accelerator.storage.format;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.ValueType;
import org.jspecify.annotations.Nullable;

/** Any floating-point number. */
final class FloatBitsFormat extends Format {
    FloatBitsFormat(ValueType type) {
        super(type, Codec.FLOAT_BITS);
    }

    @Override
    boolean encode(@Nullable Object[] values, int count, long[] out, int offset) {
        for (int i = 0; i < count; i++) {
            Object value = values[i];
            if (value != null) {
                out[offset + i] = Codec.FloatBits.encode(type.toDouble(value));
            }
        }
        return true;
    }

    @Override
    Object decode(long value) {
        return type.fromDouble(Codec.FloatBits.decode(value));
    }
}
