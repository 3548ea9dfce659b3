package dev.biengine.accelerator.value;

/**
 * What is known about all the values of a column or an expression. Kernels are chosen from it before any row is read.
 *
 * @param min no long of a non-NULL value is smaller; 0 if there is no such value
 * @param max no long of a non-NULL value is larger; 0 if there is no such value
 */
public record Domain(ValueType type, Codec codec, long min, long max, boolean nullable) {
    /** How many longs lie between the bounds, or {@link Long#MAX_VALUE} if there are more. */
    public long width() {
        long width = max - min + 1;
        return width > 0 ? width : Long.MAX_VALUE;
    }

    /** The digits after the point that the longs count in. */
    public int scale() {
        if (codec instanceof Codec.Tagged tagged) {
            return tagged.scale();
        }
        if (isWide()) {
            return ((WideLayout) layout()).scale();
        }
        return codec instanceof Codec.Scaled scaled ? scaled.scale() : 0;
    }

    public boolean isScaled() {
        return codec instanceof Codec.Scaled;
    }

    public boolean isBoxed() {
        return codec instanceof Codec.Boxed;
    }

    /** Whether the values last for only one batch. Storing them gives them another codec. */
    public boolean isTransient() {
        return isBoxed() || codec instanceof Codec.Bytes;
    }

    /** That of the values as bytes. */
    public Layout layout() {
        if (codec instanceof Codec.Coded coded) {
            return coded.dictionary().layout();
        }
        return codec instanceof Codec.Bytes bytes ? bytes.layout() : type.layout();
    }

    public boolean isWide() {
        return isCodedOrBytes() && type.kind().isExactNumber() && layout() instanceof WideLayout;
    }

    /** Whether the values can be had as bytes that are equal and ordered exactly as they are. */
    public boolean hasOrderedBytes() {
        return isWide() || (type.kind().isBytes() && layout().isOrdered());
    }

    /** Whether the bytes of these values and of others compare as the values do. */
    public boolean sharesBytesWith(Domain other) {
        return hasOrderedBytes() && other.hasOrderedBytes() && layout().equals(other.layout());
    }

    /** Whether the longs are equal and ordered exactly as their values are. */
    public boolean isOrdered() {
        return codec instanceof Codec.Scaled || codec instanceof Codec.FloatBits;
    }

    /** Whether equal values always have equal longs. */
    public boolean isCanonical() {
        return isOrdered() || (codec instanceof Codec.Coded && (type.hasOneFormPerValue() || isWide()));
    }

    /** Whether every long between the bounds stands for a value. */
    public boolean isEnumerable() {
        return isScaled()
                || (codec instanceof Codec.Coded coded
                        && max < coded.dictionary().size());
    }

    /** The largest absolute value of any long, as a double so that it can be multiplied without overflow. */
    public double magnitude() {
        return Math.max(Math.abs((double) min), Math.abs((double) max));
    }

    /** Whether so many of the longs can be added up without overflow, with a margin for this test's own rounding. */
    public boolean sumFitsInLong(double rows) {
        return magnitude() * rows < 0x1p62;
    }

    public Domain withNullable(boolean mayBeNull) {
        return new Domain(type, codec, min, max, mayBeNull);
    }

    public Domain withBounds(long lowest, long highest) {
        return new Domain(type, codec, lowest, highest, nullable);
    }

    /** What holds for these longs and for others of the same codec. */
    public Domain union(Domain other) {
        return new Domain(type, codec, Math.min(min, other.min), Math.max(max, other.max), nullable || other.nullable);
    }

    /** The same longs, standing for other values. */
    public Domain as(ValueType otherType, Codec otherCodec) {
        return new Domain(otherType, otherCodec, min, max, nullable);
    }

    /** Values of which nothing is known but their type and codec. */
    public static Domain unbounded(ValueType type, Codec codec) {
        return new Domain(type, codec, Long.MIN_VALUE, Long.MAX_VALUE, true);
    }

    /** Every value of an integer type. */
    public static Domain anyInteger(ValueType type) {
        long min = -1L << (type.precision() - 1);
        return new Domain(type, Codec.WHOLE, min, ~min, true);
    }

    /** Every float, from negative infinity to NaN. */
    public static Domain anyFloat(ValueType type) {
        return new Domain(
                type,
                Codec.FLOAT_BITS,
                Codec.FloatBits.encode(Double.NEGATIVE_INFINITY),
                Codec.FloatBits.encode(Double.NaN),
                true);
    }

    public static Domain ofBytes(ValueType type, Layout layout, boolean nullable) {
        return unbounded(type, new Codec.Bytes(layout)).withNullable(nullable);
    }

    public static Domain ofBooleans(boolean nullable) {
        return new Domain(BuiltInType.BOOLEAN, Codec.WHOLE, 0, 1, nullable);
    }

    public static Domain ofNumbers(long min, long max, boolean nullable) {
        return new Domain(BuiltInType.BIGINT, Codec.WHOLE, min, max, nullable);
    }

    private boolean isCodedOrBytes() {
        return codec instanceof Codec.Coded || codec instanceof Codec.Bytes;
    }
}
