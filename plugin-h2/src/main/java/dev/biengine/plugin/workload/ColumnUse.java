package dev.biengine.plugin.workload;

import dev.biengine.accelerator.storage.source.ColumnDemand;
import java.time.Instant;

/**
 * What queries have wanted of a column, and when they last did.
 *
 * @param restored whether all that was before the database was opened
 */
public record ColumnUse(ColumnDemand demand, Instant lastUsed, boolean restored) {
    /** What the wanted rows take in the cache, given an estimate for the whole column as it is now. */
    public long bytes(long estimate) {
        return Math.max(demand.bytes(), Math.round(estimate * demand.rows().share()));
    }

    /** The rows add up while the database is open, so that one scan of them all does not count for ever. */
    ColumnUse followedBy(ColumnUse later) {
        ColumnDemand next = later.demand();
        ColumnDemand sizes = next.isMeasured() ? next : demand;
        boolean startsAnew = restored && next.rows().share() > 0;
        return new ColumnUse(
                new ColumnDemand(
                        startsAnew ? next.rows() : demand.rows().plus(next.rows()),
                        sizes.chunkBytes(),
                        sizes.dictionaryBytes()),
                later.lastUsed(),
                restored && !startsAnew);
    }
}
