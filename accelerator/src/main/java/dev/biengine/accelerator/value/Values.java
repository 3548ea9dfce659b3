package dev.biengine.accelerator.value;

import dev.biengine.accelerator.runtime.Cancellation;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Converts between host values and the longs that stand for them. */
public final class Values {
    /** A double tells all decimals below this many units apart. */
    public static final long SHORT_DECIMAL_LIMIT = 1_000_000_000_000_000L;

    /** About the heap that a host value takes with its entry in a map, apart from long contents. */
    public static final int BYTES_PER_HOST_VALUE = 160;

    private Values() {}

    public static Object decode(Domain domain, long value) {
        Codec codec = domain.codec();
        if (codec instanceof Codec.Scaled scaled) {
            return domain.type().fromScaled(value, scaled.scale());
        }
        if (codec instanceof Codec.Coded coded) {
            return coded.dictionary().value((int) value);
        }
        if (codec instanceof Codec.MixedScale mixed) {
            int ownScale = (int) (value & Codec.MixedScale.SCALE_MASK);
            long units = value >> Codec.MixedScale.SCALE_BITS;
            return domain.type()
                    .fromDecimal(BigDecimal.valueOf(units, mixed.scale()).setScale(ownScale));
        }
        return domain.type().fromDouble(Codec.FloatBits.decode(value));
    }

    public static @Nullable Object decode(Domain domain, Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return domain.isBoxed() ? vector.objects()[row] : decode(domain, vector.values()[row]);
    }

    /** Encodes values, of which null is NULL, with the codec that suits kernels best. */
    public static Column encode(ValueType type, @Nullable Object[] values) {
        return encode(type, values, Cancellation.NEVER);
    }

    public static Column encode(ValueType type, @Nullable Object[] values, Cancellation cancellation) {
        return new Encoder(type, values, cancellation).encode();
    }
}
