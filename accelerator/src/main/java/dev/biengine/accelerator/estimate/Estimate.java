package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Expression;

/**
 * Doubles that lie near an expression's numbers, and are NULL where those are.
 *
 * @param error how far off a value can be before it is rounded to a double; infinite or NaN if nothing is known
 * @param magnification how many times larger than the value the terms that cancelled in it can be; NaN if not known
 * @param ofFloats whether doubles that are not short decimals go into it, or a quotient of any
 */
public record Estimate(Expression value, Expression error, double magnification, boolean ofFloats) {

    /** Covers underflow, and is large enough for a product of two errors not to underflow itself. */
    private static final double LEAST_ERROR = 1e-150;

    /** A difference this many times smaller than its operands still has more than 12 of their digits. */
    private static final int HARMLESS_MAGNIFICATION = 100;

    /** Whether every value that is not NaN has more than 12 of its number's digits. */
    public boolean tight() {
        return magnification < HARMLESS_MAGNIFICATION;
    }

    /** Doubles that are no greater than the numbers. */
    public Expression low() {
        return Edge.of(this, false);
    }

    /** Doubles that are no smaller than the numbers. */
    public Expression high() {
        return Edge.of(this, true);
    }

    /** How far one value can be from its number. */
    static double distance(double value, double error) {
        return error + FloatErrors.ROUNDING * Math.abs(value) + LEAST_ERROR;
    }
}
