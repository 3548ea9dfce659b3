package dev.biengine.accelerator.memory;

import java.util.function.BooleanSupplier;

/** Gives up memory. Any thread may call it from within an allocation, so it must not allocate or wait for a load. */
@FunctionalInterface
public interface Reclaimer {
    Reclaimer NONE = enough -> {};

    void evictUntil(BooleanSupplier enough);
}
