package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Reservation;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * Runs of equal rows; a constant is one run. Each run is its value, the row after its end, and whether it is NULL.
 */
public final class RunChunk extends Chunk {
    /** Shorter runs take less memory than packed rows, yet more time. */
    private static final int MIN_AVERAGE_RUN = 64;

    private static final int END_OFFSET = Long.BYTES;
    private static final int NULL_OFFSET = END_OFFSET + Integer.BYTES;
    private static final long RUN_BYTES = NULL_OFFSET + Integer.BYTES;

    private final int runCount;

    private RunChunk(Block block, int rowCount, Statistics statistics, int runCount) {
        super(block, rowCount, statistics);
        this.runCount = runCount;
    }

    static int maxRuns(int rowCount) {
        return Math.max(1, rowCount / MIN_AVERAGE_RUN);
    }

    @Override
    void readValues(int from, int count, long[] values, int offset) {
        int done = 0;
        for (long run = runAt(from); done < count; run += RUN_BYTES) {
            int next = Math.min(end(run) - from, count);
            Arrays.fill(values, offset + done, offset + next, value(run));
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
            Arrays.fill(values, i, next, value(run));
            i = next;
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
            if (matches(run, match)) {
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
            if (matches(run, match)) {
                System.arraycopy(rows, i, rows, found, next - i);
                found += next - i;
            }
            i = next;
        }
        return found;
    }

    @Override
    public @Nullable Chunk splice(List<Span> spans, Longs fresh, Reservation reservation) {
        Builder runs = new Builder(maxRuns(Span.rowCount(spans)));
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
            if (!runs.add(value(run), isNull(run), next - row)) {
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

    private static boolean matches(long run, Match match) {
        long value = value(run);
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
        private final Longs runs = new Longs();
        private int[] ends = new int[1];
        private int rowCount;
        private int nullCount;

        Builder(int maxRuns) {
            this.maxRuns = maxRuns;
        }

        boolean add(Longs rows, int from, int to) {
            long[] values = rows.values();
            boolean[] nulls = rows.nulls();
            int row = from;
            while (row < to) {
                int start = row++;
                while (row < to && nulls[row] == nulls[start] && (nulls[start] || values[row] == values[start])) {
                    row++;
                }
                if (!add(values[start], nulls[start], row - start)) {
                    return false;
                }
            }
            return true;
        }

        boolean add(long value, boolean isNull, int length) {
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
            Statistics bounds = Statistics.of(runs, 0, runs.size());
            return new RunChunk(block, rowCount, new Statistics(bounds.min(), bounds.max(), nullCount), runs.size());
        }
    }
}
