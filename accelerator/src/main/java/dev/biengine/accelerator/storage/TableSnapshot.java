package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.segment.Edition;
import org.jspecify.annotations.Nullable;

/** A table at the moment that one statement reads it. Used from that statement's thread, while it runs. */
public interface TableSnapshot {
    /** About how many rows are visible. Loads nothing. */
    long estimatedRowCount();

    /**
     * Brings columns into the cache as far as they are missing or out of date, and streams what does not fit. May be called several times; each call
     * sees the same rows.
     *
     * @param columns distinct column numbers of the table; may be empty, to count rows
     * @throws InsufficientReservationException if not even their dictionaries and the table's manifest fit
     */
    TableData load(int[] columns, SegmentPruner pruner, StatementContext context);

    /** Names the visible rows, and counts as a use of the table. Null if they would have to be read first. */
    default @Nullable Edition edition() {
        return null;
    }
}
