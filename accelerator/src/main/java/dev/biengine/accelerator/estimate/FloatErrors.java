package dev.biengine.accelerator.estimate;

/** How far a result in floating point may lie from the host's, whose order of operations is another. */
public final class FloatErrors {
    /** The relative error of one operation on doubles. */
    public static final double ROUNDING = 0x1p-53;

    /** The relative error that a result may have: it keeps 12 digits. */
    public static final double TOLERANCE = 1e-12;

    /** The host's code for fewer rows takes no time that matters, and has all digits. */
    public static final int MIN_ROWS_TO_ROUND = 10_000;

    private FloatErrors() {}

    public static boolean keepsTwelveDigits(double result, double error) {
        return error <= TOLERANCE * Math.max(1, Math.abs(result));
    }
}
