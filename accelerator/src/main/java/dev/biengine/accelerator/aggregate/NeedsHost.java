package dev.biengine.accelerator.aggregate;

/** A float is infinite, NaN or too large, or too many digits cancel, so the host must compute the aggregates. */
final class NeedsHost extends RuntimeException {
    NeedsHost() {
        super(null, null, false, false);
    }
}
