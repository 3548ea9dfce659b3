package dev.biengine.accelerator.host;

import org.jspecify.annotations.Nullable;

/**
 * A deterministic scalar function, computed by the host's own code. It defines the right answer: a kernel only gets
 * there faster, and where none applies this is called.
 */
@FunctionalInterface
public interface HostFunction {
    /** Computes one row, or throws the host's error. Null is SQL's NULL. Must not keep or change the array. */
    @Nullable
    Object apply(@Nullable Object[] arguments);

    /** An instance for one thread's use. */
    default HostFunction forThread() {
        return this;
    }

    /** Whether this runs users' code, which must stay on the statement's thread and see only the statement's rows. */
    default boolean runsUserCode() {
        return false;
    }
}
