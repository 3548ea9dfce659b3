package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decimals of up to 38 digits, as 128-bit numbers of units of {@code 10^-scale}: the high word first, with its sign
 * flipped. A DECIMAL has exactly this scale.
 */
public record WideLayout(ValueType type, int scale) implements Layout {
    public static final int DIGITS = 38;
    public static final int BYTES = 2 * Long.BYTES;

    public static long high(byte[] bytes, int at) {
        return Words.getNumber(bytes, at) ^ Long.MIN_VALUE;
    }

    public static long low(byte[] bytes, int at) {
        return Words.getNumber(bytes, at + Long.BYTES);
    }

    public static void put(byte[] bytes, int at, long high, long low) {
        Words.putNumber(bytes, at, high ^ Long.MIN_VALUE);
        Words.putNumber(bytes, at + Long.BYTES, low);
    }

    public static boolean fitsInLong(byte[] bytes, int at) {
        return high(bytes, at) == low(bytes, at) >> 63;
    }

    /** Throws {@link ArithmeticException} if the number is too long. */
    public static byte[] bytesOf(BigInteger units) {
        byte[] bytes = new byte[BYTES];
        put(bytes, 0, units.shiftRight(Long.SIZE).longValueExact(), units.longValue());
        return bytes;
    }

    public static BigDecimal toDecimal(long high, long low, int scale) {
        if (high == low >> 63) {
            return BigDecimal.valueOf(low, scale);
        }
        byte[] bytes = ByteBuffer.allocate(BYTES).putLong(high).putLong(low).array();
        return new BigDecimal(new BigInteger(bytes), scale);
    }

    @Override
    public byte[] toBytes(Object value) {
        BigDecimal number = type.toDecimal(value);
        boolean otherScale = type.kind() == Kind.DECIMAL ? number.scale() != scale : number.scale() > scale;
        // The second test spares writing out 1E+100000.
        if (otherScale || (long) scale - number.scale() > Long.SIZE) {
            throw new ArithmeticException("Another scale");
        }
        return bytesOf(number.setScale(scale).unscaledValue());
    }

    @Override
    public Object fromBytes(byte[] bytes, int from, int to) {
        return type.fromDecimal(toDecimal(high(bytes, from), low(bytes, from), scale));
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public int width() {
        return BYTES;
    }

    /** A type's precision has no part in the bytes. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WideLayout that && scale == that.scale && type.kind() == that.type.kind();
    }

    @Override
    public int hashCode() {
        return scale;
    }
}
