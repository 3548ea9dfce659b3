package dev.biengine.accelerator.runtime;

/** Tells long-running work that its statement was cancelled or has timed out. */
@FunctionalInterface
public interface Cancellation {
    /** For work that nobody waits for. */
    Cancellation NEVER = () -> {};

    /** Throws the host's own exception if the work must stop. Called only on the statement's thread. */
    void check();

    /** Checks once in many calls, for one thread's loop of very small steps. */
    default Cancellation sparingly() {
        int[] calls = {0};
        return () -> {
            if (++calls[0] % 1024 == 0) {
                check();
            }
        };
    }
}
