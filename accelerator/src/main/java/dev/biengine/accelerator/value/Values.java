package dev.biengine.accelerator.value;

import java.math.BigDecimal;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Converts between host values and the longs that stand for them. */
public final class Values {
    /** A double tells all decimals below this many units apart. */
    public static final long SHORT_DECIMAL_LIMIT = 1_000_000_000_000_000L;

    private static final int FINEST_TIME_SCALE = 9;
    private static final int TIME_SCALE_STEP = 3;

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
        try {
            return switch (type.kind()) {
                case BOOLEAN, INTEGER, DATE -> scaled(type, values, 0);
                case TIME, TIMESTAMP -> times(type, values, 0);
                case DECIMAL, DECFLOAT, DOUBLE -> decimals(type, values);
                case REAL -> floats(type, values);
                case TEXT, OTHER -> coded(type, values);
            };
        } catch (ArithmeticException doesNotFit) {
            return type.kind() == Kind.DOUBLE ? floats(type, values) : coded(type, values);
        }
    }

    private static Column scaled(ValueType type, @Nullable Object[] values, int scale) {
        return column(type, new Codec.Scaled(scale), values, value -> type.toScaled(value, scale));
    }

    private static Column times(ValueType type, @Nullable Object[] values, int scale) {
        try {
            return scaled(type, values, scale);
        } catch (ArithmeticException tooCoarse) {
            if (scale == FINEST_TIME_SCALE) {
                throw tooCoarse;
            }
            return times(type, values, scale + TIME_SCALE_STEP);
        }
    }

    private static Column decimals(ValueType type, @Nullable Object[] values) {
        int smallest = Integer.MAX_VALUE;
        int largest = 0;
        for (Object value : values) {
            if (value != null) {
                int scale = type.toDecimal(value).scale();
                smallest = Math.min(smallest, scale);
                largest = Math.max(largest, scale);
                if (largest > PowersOfTen.MAX_EXPONENT) {
                    return type.kind() == Kind.DOUBLE ? floats(type, values) : coded(type, values);
                }
            }
        }
        int scale = largest;
        if (type.kind() == Kind.DECIMAL && smallest < scale) {
            return column(
                    type, new Codec.MixedScale(scale, scale), values, value -> mixed(type.toDecimal(value), scale));
        }
        Column column = column(type, new Codec.Scaled(scale), values, value -> units(type.toDecimal(value), scale));
        boolean tooLong = type.kind() == Kind.DOUBLE && column.domain().magnitude() >= SHORT_DECIMAL_LIMIT;
        return tooLong ? floats(type, values) : column;
    }

    private static long units(BigDecimal value, int scale) {
        return value.scaleByPowerOfTen(scale).longValueExact();
    }

    private static long mixed(BigDecimal value, int scale) {
        if (value.scale() < 0) {
            throw new ArithmeticException("Negative scale");
        }
        return Math.multiplyExact(units(value, scale), 1L << Codec.MixedScale.SCALE_BITS) | value.scale();
    }

    private static Column floats(ValueType type, @Nullable Object[] values) {
        return column(type, Codec.FLOAT_BITS, values, value -> Codec.FloatBits.encode(type.toDouble(value)));
    }

    private static Column coded(ValueType type, @Nullable Object[] values) {
        ValueDictionary dictionary = new ValueDictionary(type);
        return column(type, new Codec.Coded(dictionary), values, dictionary::add);
    }

    private static Column column(
            ValueType type, Codec codec, @Nullable Object[] values, ToLongFunction<Object> encoder) {
        long[] longs = new long[values.length];
        boolean[] nulls = new boolean[values.length];
        for (int row = 0; row < values.length; row++) {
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
