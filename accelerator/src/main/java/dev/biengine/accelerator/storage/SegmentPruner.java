package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.value.Domain;

/** Rules out segments from their statistics, so that they need not be loaded. Called on the statement's thread. */
@FunctionalInterface
public interface SegmentPruner {
    SegmentPruner NONE = (column, values) -> true;

    /** False if no row is wanted from a segment whose table column {@code column} holds only such values. */
    boolean mayMatch(int column, Domain values);
}
