package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Arena;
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
        return decode(domain.type(), domain.codec(), value);
    }

    /** The codec is not transient. */
    public static Object decode(ValueType type, Codec codec, long value) {
        if (codec instanceof Codec.Scaled scaled) {
            return type.fromScaled(value, scaled.scale());
        }
        if (codec instanceof Codec.Coded coded) {
            return coded.dictionary().value((int) value);
        }
        if (codec instanceof Codec.Tagged tagged) {
            int tag = (int) (value & tagged.tagMask());
            long units = value >> tagged.tagBits();
            return tagged instanceof Codec.MixedScale
                    ? type.fromDecimal(BigDecimal.valueOf(units, tagged.scale()).setScale(tag))
                    : type.atOffset(
                            units,
                            tagged.scale(),
                            (tag - Codec.MixedOffset.UTC_TAG) * Codec.MixedOffset.SECONDS_PER_STEP);
        }
        return type.fromDouble(Codec.FloatBits.decode(value));
    }

    /**
     * For floats' bits, mixed offsets, and scaled values other than floats.
     *
     * @throws ArithmeticException if no long stands for exactly this value
     */
    public static long encode(ValueType type, Codec codec, Object value) {
        if (codec instanceof Codec.Scaled scaled) {
            if (type.offsetOf(value) != 0) {
                throw new ArithmeticException("Not at UTC");
            }
            return type.toScaled(value, scaled.scale());
        }
        return codec instanceof Codec.MixedOffset mixed
                ? mixed.encode(type.toScaled(value, mixed.scale()), type.offsetOf(value))
                : Codec.FloatBits.encode(type.toDouble(value));
    }

    public static @Nullable Object decode(Domain domain, Vector vector, int row, Arena arena) {
        if (vector.isNull(row)) {
            return null;
        }
        if (domain.codec() instanceof Codec.Bytes bytes) {
            long span = vector.values()[row];
            return bytes.layout().fromBytes(arena.array(), Arena.start(span), Arena.end(span));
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
