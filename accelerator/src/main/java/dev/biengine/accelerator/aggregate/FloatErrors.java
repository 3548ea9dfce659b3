package dev.biengine.accelerator.aggregate;

/** How far a result in floating point may lie from the host's, whose order of operations is another. */
public final class FloatErrors {
    /** The relative error of one operation on doubles. */
    public static final double ROUNDING = 0x1p-53;

    /** The relative error that a result may have: it keeps 12 digits. */
    public static final double TOLERANCE = 1e-12;

    private FloatErrors() {}
}
