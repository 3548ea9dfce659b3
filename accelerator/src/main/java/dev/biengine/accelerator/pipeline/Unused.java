package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;

/** Stands for a column that nobody reads. */
final class Unused extends Expression {
    Unused() {
        super(Domain.ofNumbers(0, 0, true));
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        throw new IllegalStateException("Read a column that nobody had asked for");
    }
}
