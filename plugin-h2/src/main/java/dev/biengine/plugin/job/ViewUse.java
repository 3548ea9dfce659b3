package dev.biengine.plugin.job;

import org.jspecify.annotations.Nullable;

/**
 * A materialized view that covered a part of a query.
 *
 * @param rejection why it was not read, or null if it was
 * @param bytesSaved about how much more its tables would have been to read
 */
public record ViewUse(TableName view, @Nullable Rejection rejection, long bytesSaved) {
    /** Those of BigQuery's reasons that can arise here. */
    public enum Rejection {
        /** It is not preferred, or its refresh failed. */
        NO_DATA,
        /** Another view was smaller. */
        COST,
        /** Its tables change too much between queries for a refresh to pay. */
        BASE_TABLE_DATA_CHANGE
    }
}
