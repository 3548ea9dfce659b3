package dev.biengine.accelerator.expression;

import java.math.BigInteger;

/** Divides by a constant with a multiplication, which is several times faster. */
public record Divisor(long multiplier, int shift) {
    /** Dividends lie from zero up to this. */
    public static final long DIVIDEND_LIMIT = 1L << 61;

    /** The divisor lies from one up to {@link #DIVIDEND_LIMIT}. */
    public static Divisor of(long divisor) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        // Rounded up, and precise enough that the error never reaches the next whole number.
        BigInteger reciprocal = BigInteger.ONE.shiftLeft(62 + bits).divide(BigInteger.valueOf(divisor));
        return new Divisor(reciprocal.longValueExact() + 1, bits);
    }

    public long divide(long dividend) {
        return Math.multiplyHigh(dividend << 2, multiplier) >> shift;
    }
}
