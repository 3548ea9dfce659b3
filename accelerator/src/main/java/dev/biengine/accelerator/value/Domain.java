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
}
