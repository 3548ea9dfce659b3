package dev.biengine.accelerator.aggregate;

/** A float is infinite, NaN or too large, too many digits cancel, or equal extremes differ in form, so the host must compute the aggregates. */
public final class NeedsHost extends RuntimeException {
    NeedsHost() {
        super(null, null, false, false);
    }
}
