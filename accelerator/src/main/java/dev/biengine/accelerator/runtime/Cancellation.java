package dev.biengine.accelerator.runtime;

/** Tells long-running work that its statement was cancelled or has timed out. */
@FunctionalInterface
public interface Cancellation {
    /** For work that nobody waits for. */
    Cancellation NEVER = () -> {};

    /** Throws the host's own exception if the work must stop. Called only on the statement's thread. */
    void check();
}
