package dev.biengine.accelerator.expression;

/** Numbers one statement's expressions as they are first evaluated. */
public final class Slots {
    private int next;

    synchronized int assign(Expression expression) {
        if (expression.slot == Expression.NO_SLOT) {
            expression.slot = next++;
        }
        return expression.slot;
    }
}
