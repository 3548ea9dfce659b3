package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Vector;

/** Decimal arithmetic on doubles that are not short decimals, and the same in floating point, which is enough for a sum. */
public final class Estimated extends Expression {
    private final Expression estimate;
    private final Expression terms;

    public Estimated(Expression exact, Expression estimate, Expression terms) {
        super(exact.domain(), exact);
        this.estimate = estimate;
        this.terms = terms;
    }

    /** The bits of doubles. */
    public Expression estimate() {
        return estimate;
    }

    /** Doubles in whose last digit the estimate may be wrong: the estimate itself, unless larger terms may cancel in it. */
    public Expression terms() {
        return terms;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        return frame.get(operands().get(0));
    }
}
