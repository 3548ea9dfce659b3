package dev.biengine.accelerator.storage.memory;

import dev.biengine.accelerator.memory.Reclaimer;

/** Holds only what can be computed again from cached columns, and so gives way before any of those does. */
public interface Spare extends Reclaimer {
    /** Drops what it holds under this key, if anything. */
    void forget(Object key);
}
