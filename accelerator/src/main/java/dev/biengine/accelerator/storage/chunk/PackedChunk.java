package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Reservation;
import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * Frame of reference: each row is its distance from a base, in 1, 2, 4 or 8 bytes. If there are NULLs, the largest
 * distance stands for them, and no value has it; so a test of values needs no test for NULL.
 */
final class PackedChunk extends Chunk {
    private static final int SEARCH_ROWS = 1024;

    private final long base;
    private final Lanes lanes;
    private @Nullable Boolean isAscending;

    private PackedChunk(Block block, int rowCount, Statistics statistics, long base, Lanes lanes) {
        super(block, rowCount, statistics);
        this.base = base;
        this.lanes = lanes;
    }

    /** False only where NULLs are beside both the smallest and the largest long. */
    static boolean canHold(Statistics statistics) {
        return fits(statistics, statistics.min(), Lanes.EIGHT);
    }

    static Draft draft(Longs rows, int from, int to, Statistics statistics) {
        long base = statistics.min();
        Lanes lanes = Lanes.ALL.stream()
                .filter(candidate -> fits(statistics, base, candidate))
                .findFirst()
                .orElseThrow();
        return new Draft(statistics, lanes.blockBytes(to - from), block -> {
            lanes.write(rows, from, to, base, block.address());
            return new PackedChunk(block, to - from, statistics, base, lanes);
        });
    }

    @Override
    void readValues(int from, int count, long[] values, int offset) {
        lanes.read(block.address(), base, from, count, values, offset);
    }

    @Override
    void readNulls(int from, int count, boolean[] nulls, int offset) {
        lanes.readNulls(block.address(), from, count, nulls, offset);
    }

    @Override
    void gatherValues(int[] rows, int count, long[] values) {
        lanes.gather(block.address(), base, rows, count, values);
    }

    @Override
    void gatherNulls(int[] rows, int count, boolean[] nulls) {
        lanes.gatherNulls(block.address(), rows, count, nulls);
    }

    @Override
    int select(Match match, long low, long high, int from, int to, int[] rows, int offset) {
        long address = block.address();
        if (!(match instanceof Match.Members members)) {
            return lanes.selectRange(address, low - base, high - low, from, to, rows, offset);
        }
        AscendingScan sorted = from < to ? ascending() : null;
        int found = sorted == null ? -1 : sorted.select(members, from, to, rows, offset);
        if (found >= 0) {
            return found;
        }
        Flags flags = coveringFlags(members);
        long zero = base - members.origin();
        if (flags != null) {
            return flags.select(lanes, address, zero, from, to, rows, offset);
        }
        return members.spans(min(), max()) && !hasNulls()
                ? lanes.selectCovered(address, members.bits(), zero, from, to, rows, offset)
                : lanes.selectMembers(
                        address,
                        low - base,
                        high - low,
                        members.bits(),
                        low - members.origin(),
                        from,
                        to,
                        rows,
                        offset);
    }

    @Override
    int refine(Match match, long low, long high, int[] rows, int offset, int end) {
        long address = block.address();
        if (!(match instanceof Match.Members members)) {
            return lanes.refineRange(address, low - base, high - low, rows, offset, end);
        }
        Flags flags = coveringFlags(members);
        return flags != null
                ? flags.refine(lanes, address, base - members.origin(), rows, offset, end)
                : lanes.refineMembers(
                        address, low - base, high - low, members.bits(), low - members.origin(), rows, offset, end);
    }

    private @Nullable Flags coveringFlags(Match.Members members) {
        Flags flags = members.flags();
        return flags != null
                        && members.spans(min(), max())
                        && flags.cover(lanes, base - members.origin(), min() - base, max() - base, hasNulls())
                ? flags
                : null;
    }

    /** Threads may race to find out, and all find the same. */
    private @Nullable AscendingScan ascending() {
        AscendingScan scan = new AscendingScan(lanes, block.address(), base);
        Boolean known = isAscending;
        if (known == null) {
            known = !hasNulls() && scan.holdsFor(rowCount());
            isAscending = known;
        }
        return known ? scan : null;
    }

    @Override
    public @Nullable Chunk splice(List<Span> spans, Longs fresh, Reservation reservation) {
        Statistics spliced = statisticsAfter(spans, fresh);
        if (spliced == null || !fits(spliced, base, lanes)) {
            return null;
        }
        int rowCount = Span.rowCount(spans);
        Block copy = reservation.allocate(lanes.blockBytes(rowCount));
        long target = copy.address();
        for (Span span : spans) {
            long bytes = lanes.bytes(span.rowCount());
            if (span.kept()) {
                MemoryUtil.copyMemory(block.address() + lanes.bytes(span.from()), target, bytes);
            } else {
                lanes.write(fresh, span.from(), span.to(), base, target);
            }
            target += bytes;
        }
        return new PackedChunk(copy, rowCount, spliced, base, lanes);
    }

    /** Null if a bound leaves with the removed rows, so that only decoding can tell the new one. */
    private @Nullable Statistics statisticsAfter(List<Span> spans, Longs fresh) {
        Statistics added = Statistics.EMPTY;
        Longs removedRows = new Longs();
        int row = 0;
        for (Span span : spans) {
            if (span.kept()) {
                appendTo(removedRows, row, span.from());
                row = span.to();
            } else {
                added = added.plus(Statistics.of(fresh, span.from(), span.to()));
            }
        }
        appendTo(removedRows, row, rowCount());
        Statistics removed = Statistics.of(removedRows, 0, removedRows.size());
        boolean keepsMin = removed.min() > min() || added.min() <= min() || isKept(min(), spans);
        boolean keepsMax = removed.max() < max() || added.max() >= max() || isKept(max(), spans);
        return keepsMin && keepsMax
                ? new Statistics(min(), max(), statistics().nullCount() - removed.nullCount()).plus(added)
                : null;
    }

    private boolean isKept(long value, List<Span> spans) {
        Match match = new Match.Range(value, value);
        int[] rows = new int[SEARCH_ROWS];
        for (Span span : spans) {
            for (int from = span.from(); span.kept() && from < span.to(); from += SEARCH_ROWS) {
                if (select(match, from, Math.min(from + SEARCH_ROWS, span.to()), rows, 0) > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean fits(Statistics statistics, long base, Lanes lanes) {
        long largest = statistics.nullCount() > 0 ? lanes.mask() - 1 : lanes.mask();
        return statistics.min() >= base && Long.compareUnsigned(statistics.max() - base, largest) <= 0;
    }
}
