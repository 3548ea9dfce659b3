package dev.biengine.accelerator.host;

import org.jspecify.annotations.Nullable;

/** Makes the rows of the host's result. Thread-safe. */
@FunctionalInterface
public interface RowFactory<R> {
    /** Null is SQL's NULL. Must not keep or change the array. */
    R row(@Nullable Object[] values);
}
