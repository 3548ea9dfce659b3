package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.storage.Bounds;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.Slice;

/**
 * A test that the scan applies to encoded chunks, before any batch exists.
 *
 * @param column the place of the tested column among a slice's chunks
 * @param selectivity the share of rows that is expected to pass
 */
record ScanFilter(int column, Match match, double selectivity) {
    boolean mayMatch(Slice slice) {
        Bounds chunk = slice.bounds(column);
        long low = Math.max(chunk.min(), match.low());
        long high = Math.min(chunk.max(), match.high());
        return low <= high && (!(match instanceof Match.Members members) || members.contains(members.next(low, high)));
    }

    boolean matchesAll(Slice slice) {
        Bounds chunk = slice.bounds(column);
        return !chunk.hasNulls() && MatchTest.covers(match, chunk.min(), chunk.max());
    }
}
