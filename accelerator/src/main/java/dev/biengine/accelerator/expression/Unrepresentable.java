package dev.biengine.accelerator.expression;

/**
 * A kernel has counted on its results fitting a form that holds all usual ones, and one did not. The statement starts
 * again, and takes no such chances.
 */
public final class Unrepresentable extends RuntimeException {
    public Unrepresentable() {
        super(null, null, false, false);
    }
}
