package dev.biengine.accelerator.value;

import dev.biengine.accelerator.runtime.Cancellation;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Encodes host values, of which null is NULL, with the codec that suits kernels best. */
final class Encoder {

    private final ValueType type;
    private final @Nullable Object[] values;
    private final Cancellation cancellation;

    Encoder(ValueType type, @Nullable Object[] values, Cancellation cancellation) {
        this.type = type;
        this.values = values;
        this.cancellation = cancellation.sparingly();
    }

    Column encode() {
        try {
            return switch (type.kind()) {
                case BOOLEAN, INTEGER, DATE, MONTHS -> exact(Codec.WHOLE);
                case TIME, TIMESTAMP, ZONED_TIME, ZONED_TIMESTAMP, DURATION ->
                    times(Codec.ofTimes(type.kind()).iterator());
                case DECIMAL, DECFLOAT, DOUBLE -> decimals();
                default -> unscaled();
            };
        } catch (ArithmeticException doesNotFit) {
            return unscaled();
        }
    }

    private Column exact(Codec codec) {
        return column(codec, value -> Values.encode(type, codec, value));
    }

    private Column times(Iterator<Codec> codecs) {
        try {
            return exact(codecs.next());
        } catch (ArithmeticException tooNarrow) {
            return codecs.hasNext() ? times(codecs) : unscaled();
        }
    }

    private Column decimals() {
        int smallest = Integer.MAX_VALUE;
        int largest = 0;
        for (Object value : values) {
            cancellation.check();
            if (value != null) {
                int scale = type.toDecimal(value).scale();
                smallest = Math.min(smallest, scale);
                largest = Math.max(largest, scale);
                if (largest > PowersOfTen.MAX_EXPONENT) {
                    return unscaled();
                }
            }
        }
        int scale = largest;
        if (type.kind() == Kind.DECIMAL && smallest < scale) {
            Codec.MixedScale codec = new Codec.MixedScale(scale, scale);
            return column(codec, value -> mixed(type.toDecimal(value), codec));
        }
        Column column = column(new Codec.Scaled(scale), value -> units(type.toDecimal(value), scale));
        boolean tooLong = type.kind() == Kind.DOUBLE && column.domain().magnitude() >= Values.SHORT_DECIMAL_LIMIT;
        return tooLong ? unscaled() : column;
    }

    private static long units(BigDecimal value, int scale) {
        return value.scaleByPowerOfTen(scale).longValueExact();
    }

    private static long mixed(BigDecimal value, Codec.MixedScale codec) {
        if (value.scale() < 0) {
            throw new ArithmeticException("Negative scale");
        }
        return Math.multiplyExact(units(value, codec.scale()), 1L << codec.tagBits()) | value.scale();
    }

    private Column unscaled() {
        if (type.kind().isFloatingPoint()) {
            return column(Codec.FLOAT_BITS, value -> Codec.FloatBits.encode(type.toDouble(value)));
        }
        ValueDictionary dictionary = new ValueDictionary(type);
        return column(new Codec.Coded(dictionary), dictionary::add);
    }

    private Column column(Codec codec, ToLongFunction<Object> encoder) {
        long[] longs = new long[values.length];
        boolean[] nulls = new boolean[values.length];
        for (int row = 0; row < values.length; row++) {
            cancellation.check();
            Object value = values[row];
            if (value == null) {
                nulls[row] = true;
            } else {
                longs[row] = encoder.applyAsLong(value);
            }
        }
        return Column.of(type, codec, longs, nulls);
    }
}
