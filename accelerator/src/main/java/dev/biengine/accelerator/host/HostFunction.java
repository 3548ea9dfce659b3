package dev.biengine.accelerator.host;

import org.jspecify.annotations.Nullable;

/**
 * A deterministic scalar function, computed by the host's own code. It defines the right answer: a kernel only gets
 * there faster, and where none applies this is called.
 */
@FunctionalInterface
public interface HostFunction {
    /** For what is never left to the host. */
    HostFunction NONE = arguments -> {
        throw new IllegalStateException("The host has no code for this");
    };

    /** Computes one row, or throws the host's error. Null is SQL's NULL. Must not keep or change the array. */
    @Nullable
    Object apply(@Nullable Object[] arguments);

    /** For EXPLAIN and BI_CACHE: with {@code $0} for the first argument, and no value. */
    default String name() {
        return "a conversion, comparison or total";
    }

    /** An instance for one thread's use. */
    default HostFunction forThread() {
        return this;
    }

    /** Whether this runs users' code, which must stay on the statement's thread and see only the statement's rows. */
    default boolean runsUserCode() {
        return false;
    }
}
