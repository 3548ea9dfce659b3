package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;

/** Values that an operator gives to the frame through {@link Frame#supply}. */
public final class Supplied extends Expression {
    public Supplied(Domain domain) {
        super(domain);
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        throw new IllegalStateException("Read before its operator supplied it");
    }
}
