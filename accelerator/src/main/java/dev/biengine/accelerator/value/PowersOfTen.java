package dev.biengine.accelerator.value;

import java.util.stream.LongStream;

/** The powers of ten that fit in a long. */
public final class PowersOfTen {
    public static final int MAX_EXPONENT = 18;

    private static final long[] POWERS =
            LongStream.iterate(1, power -> power * 10).limit(MAX_EXPONENT + 1).toArray();

    private PowersOfTen() {}

    /** Returns {@code 10^exponent}, or throws {@link ArithmeticException} if no long holds it. */
    public static long of(int exponent) {
        if (exponent < 0 || exponent > MAX_EXPONENT) {
            throw new ArithmeticException("Not a long");
        }
        return POWERS[exponent];
    }
}
