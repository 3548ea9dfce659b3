package dev.biengine.accelerator.storage.memory;

/** Where memory outside the heap comes from. Thread-safe. */
@FunctionalInterface
public interface Blocks {
    /** Returns uninitialized memory for the caller to close, or throws {@link ReservationFullException}. */
    Block allocate(long bytes);
}
