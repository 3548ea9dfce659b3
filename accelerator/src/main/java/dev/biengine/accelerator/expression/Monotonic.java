package dev.biengine.accelerator.expression;

/** A function of one long that never rises, or never falls. A test of its range is then a test of its operand's. */
public interface Monotonic {
    Expression operand();

    /** For any long within the operand's bounds. */
    long apply(long value);

    /** False if this instance is not such a function after all. */
    default boolean keepsOrder() {
        return true;
    }
}
