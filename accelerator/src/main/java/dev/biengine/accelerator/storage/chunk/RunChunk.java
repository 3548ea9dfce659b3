package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Reservation;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * Runs of equal rows, or else of rows that count upwards; a constant is one run. Each run is what its value would be
 * in row zero, the row after its end, and whether it is NULL.
 */
public final class RunChunk extends Chunk {
    /** Shorter runs take less memory than packed rows, yet more time. */
    private static final int MIN_AVERAGE_RUN = 64;

    private static final int END_OFFSET = Long.BYTES;
    private static final int NULL_OFFSET = END_OFFSET + Integer.BYTES;
    private static final long RUN_BYTES = NULL_OFFSET + Integer.BYTES;

    private final int runCount;

    /** What each row of a run adds to the one before: 0 or 1. */
    private final int step;

    private RunChunk(Block block, int rowCount, Statistics statistics, int runCount, int step) {
        super(block, rowCount, statistics);
        this.runCount = runCount;
        this.step = step;
    }

    static int maxRuns(int rowCount) {
        return Math.max(1, rowCount / MIN_AVERAGE_RUN);
    }

    @Override
    void readValues(int from, int count, long[] values, int offset) {
        int done = 0;
        for (long run = runAt(from); done < count; run += RUN_BYTES) {
            int next = Math.min(end(run) - from, count);
            long first = value(run) + (long) step * (from - offset);
            for (int i = offset + done; i < offset + next; i++) {
                values[i] = first + (i & -step);
            }
            done = next;
        }
    }

    @Override
    void readNulls(int from, int count, boolean[] nulls, int offset) {
        int done = 0;
        for (long run = runAt(from); done < count; run += RUN_BYTES) {
            int next = Math.min(end(run) - from, count);
            Arrays.fill(nulls, offset + done, offset + next, isNull(run));
            done = next;
        }
    }

    @Override
    void gatherValues(int[] rows, int count, long[] values) {
        int i = 0;
        for (long run = runAt(rows[0]); i < count; run += RUN_BYTES) {
            int next = firstAfter(run, rows, i, count);
            for (long value = value(run); i < next; i++) {
                values[i] = value + (rows[i] & -step);
            }
        }
    }

    @Override
    void gatherNulls(int[] rows, int count, boolean[] nulls) {
        int i = 0;
        for (long run = runAt(rows[0]); i < count; run += RUN_BYTES) {
            int next = firstAfter(run, rows, i, count);
            Arrays.fill(nulls, i, next, isNull(run));
            i = next;
        }
    }

    @Override
    int select(Match match, long low, long high, int from, int to, int[] rows, int offset) {
        int found = offset;
        int row = from;
        for (long run = runAt(from); row < to; run += RUN_BYTES) {
            int next = Math.min(end(run), to);
            if (step != 0) {
                found = keepMatching(run, match, rows, found, listAll(row, next, rows, found), found);
            } else if (matches(run, match, 0)) {
                found = listAll(row, next, rows, found);
            }
            row = next;
        }
        return found;
    }

    @Override
    int refine(Match match, long low, long high, int[] rows, int offset, int end) {
        int found = offset;
        int i = offset;
        for (long run = runAt(rows[offset]); i < end; run += RUN_BYTES) {
            int next = firstAfter(run, rows, i, end);
            if (step != 0) {
                found = keepMatching(run, match, rows, i, next, found);
            } else if (matches(run, match, 0)) {
                System.arraycopy(rows, i, rows, found, next - i);
                found += next - i;
            }
            i = next;
        }
        return found;
    }

    @Override
    public @Nullable Chunk splice(List<Span> spans, Longs fresh, Reservation reservation) {
        Builder runs = new Builder(maxRuns(Span.rowCount(spans)), step);
        for (Span span : spans) {
            if (!(span.kept() ? copyRuns(span.from(), span.to(), runs) : runs.add(fresh, span.from(), span.to()))) {
                return null;
            }
        }
        return runs.build(reservation.allocate(runs.bytes()));
    }

    private boolean copyRuns(int from, int to, Builder runs) {
        int row = from;
        for (long run = runAt(from); row < to; run += RUN_BYTES) {
            int next = Math.min(end(run), to);
            if (!runs.add(value(run) + (long) step * row, isNull(run), next - row)) {
                return false;
            }
            row = next;
        }
        return true;
    }

    /** The address of the run that holds a row. */
    private long runAt(int row) {
        long run = block.address();
        for (int left = runCount; left > 1; left -= left >>> 1) {
            long half = (left >>> 1) * RUN_BYTES;
            run += half & ((end(run + half - RUN_BYTES) - row - 1) >> 31);
        }
        return run;
    }

    /** The first of {@code rows[from]} up to {@code rows[to]} that lies after the run. */
    private static int firstAfter(long run, int[] rows, int from, int to) {
        int end = end(run);
        if (rows[to - 1] < end) {
            return to;
        }
        int next = from;
        while (rows[next] < end) {
            next++;
        }
        return next;
    }

    /** Moves the matching ones of some listed rows of a run to {@code target}, and returns where they end. */
    private static int keepMatching(long run, Match match, int[] rows, int from, int to, int target) {
        int found = target;
        for (int i = from; i < to; i++) {
            rows[found] = rows[i];
            found += matches(run, match, rows[i]) ? 1 : 0;
        }
        return found;
    }

    private static boolean matches(long run, Match match, int added) {
        long value = value(run) + added;
        if (isNull(run) || value < match.low() || value > match.high()) {
            return false;
        }
        return !(match instanceof Match.Members members) || members.contains(value);
    }

    private static long value(long run) {
        return MemoryUtil.getLong(run);
    }

    private static int end(long run) {
        return MemoryUtil.getInt(run + END_OFFSET);
    }

    private static boolean isNull(long run) {
        return MemoryUtil.getInt(run + NULL_OFFSET) != 0;
    }

    /** Collects runs. Adding returns false once there are too many. */
    static final class Builder {
        private final int maxRuns;
        private final int step;
        private final Longs runs = new Longs();
        private int[] ends = new int[1];
        private int rowCount;
        private int nullCount;
        private Statistics bounds = Statistics.EMPTY;

        Builder(int maxRuns, int step) {
            this.maxRuns = maxRuns;
            this.step = step;
        }

        boolean add(Longs rows, int from, int to) {
            long[] values = rows.values();
            boolean[] nulls = rows.nulls();
            int row = from;
            while (row < to) {
                int start = row++;
                while (row < to
                        && nulls[row] == nulls[start]
                        && (nulls[start] || values[row] == values[row - 1] + step)) {
                    row++;
                }
                if (!add(values[start], nulls[start], row - start)) {
                    return false;
                }
            }
            return true;
        }

        boolean add(long first, boolean isNull, int length) {
            long value = first - (long) step * rowCount;
            bounds = isNull ? bounds : bounds.plus(new Statistics(first, first + (length - 1L) * step, 0));
            int last = runs.size() - 1;
            if (last < 0 || runs.nulls()[last] != isNull || (!isNull && runs.values()[last] != value)) {
                last = runs.extend(1);
                runs.values()[last] = value;
                runs.nulls()[last] = isNull;
                if (last == ends.length) {
                    ends = Arrays.copyOf(ends, last * 2);
                }
            }
            rowCount += length;
            nullCount += isNull ? length : 0;
            ends[last] = rowCount;
            return runs.size() <= maxRuns;
        }

        long bytes() {
            return runs.size() * RUN_BYTES;
        }

        RunChunk build(Block block) {
            for (int i = 0; i < runs.size(); i++) {
                long run = block.address() + i * RUN_BYTES;
                MemoryUtil.putLong(run, runs.values()[i]);
                MemoryUtil.putInt(run + END_OFFSET, ends[i]);
                MemoryUtil.putInt(run + NULL_OFFSET, runs.nulls()[i] ? 1 : 0);
            }

            return new RunChunk(
                    block, rowCount, new Statistics(bounds.min(), bounds.max(), nullCount), runs.size(), step);
        }
    }
}
