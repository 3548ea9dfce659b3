package dev.biengine.accelerator.plan;

import java.util.List;

/**
 * An order of rows, and which of them to keep. Rows that tie on all keys keep the order that they came in.
 *
 * @param partition columns for each of whose values the limit applies anew; sorted on first
 * @param keys what the query asked for
 * @param tieBreakers orders rows that tie on the keys; if there are any, no two rows tie on these as well
 * @param limit the number of the host's limit, or {@link #NO_LIMIT}
 * @param withTies whether rows that tie on the keys with the last kept one are kept too
 */
public record Order(
        List<SortKey> partition, List<SortKey> keys, List<SortKey> tieBreakers, int limit, boolean withTies) {
    public static final int NO_LIMIT = -1;
}
