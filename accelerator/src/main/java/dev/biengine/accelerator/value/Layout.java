package dev.biengine.accelerator.value;

/** How values are written as bytes. Two values have the same bytes only if nobody can tell them apart. Has value equality. */
public interface Layout {
    int VARYING = -1;

    /**
     * The caller must not change the result.
     *
     * @throws ArithmeticException if this layout holds only some values of its type, and not this one
     */
    byte[] toBytes(Object value);

    /** Does not keep the array. */
    Object fromBytes(byte[] bytes, int from, int to);

    /** Whether the unsigned bytes are equal and ordered exactly as their values are. */
    boolean isOrdered();

    /** The bytes of every value, or {@link #VARYING}. */
    default int width() {
        return VARYING;
    }
}
