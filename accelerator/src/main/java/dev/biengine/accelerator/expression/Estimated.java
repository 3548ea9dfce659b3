package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Vector;

/** Decimal arithmetic on doubles that are not short decimals, and the same in floating point, which is enough for a sum. */
public final class Estimated extends Expression {
    private final Expression estimate;

    public Estimated(Expression exact, Expression estimate) {
        super(exact.domain(), exact);
        this.estimate = estimate;
    }

    /** The bits of doubles. */
    public Expression estimate() {
        return estimate;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        return frame.get(operands().get(0));
    }
}
