package dev.biengine.accelerator.expression;

/** Numbers one statement's expressions as they are first evaluated. */
public final class Slots {
    private final HostCalls hostCalls = new HostCalls();
    private int next;

    public HostCalls hostCalls() {
        return hostCalls;
    }

    synchronized int assign(Expression expression) {
        if (expression.slot == Expression.NO_SLOT) {
            expression.slot = next++;
        }
        return expression.slot;
    }
}
