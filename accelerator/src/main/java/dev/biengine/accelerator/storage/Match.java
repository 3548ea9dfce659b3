package dev.biengine.accelerator.storage;

/** A test of one column's longs that a chunk can apply without decoding them. NULL never matches. */
public sealed interface Match {
    /** Nothing smaller matches. */
    long low();

    /** Nothing larger matches. */
    long high();

    /** Everything between the bounds, inclusive. */
    record Range(long low, long high) implements Match {}

    /** The values between the bounds for which bit {@code value - low} is set. */
    record Members(long low, long high, long[] bits) implements Match {}
}
