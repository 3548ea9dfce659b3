package dev.biengine.accelerator.estimate;

import dev.biengine.accelerator.expression.Expression;

/**
 * Doubles that lie near an expression's numbers, and are NULL where those are.
 *
 * @param error how far off a value can be before it is rounded to a double; infinite or NaN if nothing is known
 * @param tight whether that is only a few roundings of the value, since no larger terms can have cancelled in it
 * @param ofFloats whether doubles that are not short decimals go into it
 */
public record Estimate(Expression value, Expression error, boolean tight, boolean ofFloats) {

    /** Covers underflow, and is large enough for a product of two errors not to underflow itself. */
    private static final double LEAST_ERROR = 1e-150;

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
