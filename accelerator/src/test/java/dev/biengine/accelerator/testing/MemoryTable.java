package dev.biengine.accelerator.testing;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Reclaimer;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.storage.PlainType;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.Slice;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A table of fixed columns, which records the segments that are loaded and those whose rows are read. */
public final class MemoryTable implements TableSnapshot {
    public static final int SEGMENT_ROWS = 100;
    public static final ValueType TEXT = new PlainType(Kind.TEXT, false);

    private final List<Column> columns;
    private final Set<Integer> loaded = new TreeSet<>();
    private final Map<Integer, Set<Integer>> read = new ConcurrentHashMap<>();
    private final AtomicLong decoded = new AtomicLong();

    public MemoryTable(Column... columns) {
        this.columns = List.of(columns);
    }

    public static Column numbers(int rows, IntUnaryOperator valueOfRow) {
        return Column.ofNumbers(
                IntStream.range(0, rows).map(valueOfRow).asLongStream().toArray());
    }

    public static Column texts(int rows, IntFunction<String> valueOfRow) {
        return Values.encode(TEXT, IntStream.range(0, rows).mapToObj(valueOfRow).toArray());
    }

    public int width() {
        return columns.size();
    }

    public Set<Integer> segmentsLoaded() {
        return loaded;
    }

    /** The segments in which a column was tested or decoded. */
    public Set<Integer> segmentsRead(int column) {
        return read.getOrDefault(column, Set.of());
    }

    /** How many values of any column were decoded. */
    public long valuesDecoded() {
        return decoded.get();
    }

    @Override
    public long estimatedRowCount() {
        return columns.get(0).size();
    }

    @Override
    public TableData load(int[] wanted, SegmentPruner pruner, StatementContext context) {
        Reservation reservation = new Reservation(MemoryGovernor.shared(), Reclaimer.NONE);
        reservation.resize(1 << 24);
        List<Chunk> encoded = new ArrayList<>();
        List<Slice> slices = new ArrayList<>();
        for (int segment = 0; (long) segment * SEGMENT_ROWS < estimatedRowCount(); segment++) {
            int from = segment * SEGMENT_ROWS;
            int to = Math.min(columns.get(0).size(), from + SEGMENT_ROWS);
            ColumnChunk[] chunks = new ColumnChunk[wanted.length];
            boolean mayMatch = true;
            for (int index = 0; index < wanted.length; index++) {
                Column rows = columns.get(wanted[index])
                        .take(IntStream.range(from, to).toArray());
                mayMatch &= pruner.mayMatch(wanted[index], rows.domain());
                Chunk chunk = encode(rows, reservation);
                encoded.add(chunk);
                chunks[index] = new WatchedChunk(chunk, wanted[index], segment);
            }
            if (mayMatch) {
                loaded.add(segment);
                slices.add(new Slice(chunks, 0, to - from));
            }
        }
        return new Loaded(
                Arrays.stream(wanted)
                        .mapToObj(column -> columns.get(column).domain())
                        .toList(),
                slices,
                encoded);
    }

    private static Chunk encode(Column rows, Reservation reservation) {
        Longs longs = new Longs();
        longs.extend(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            longs.values()[row] = rows.values()[row];
            longs.nulls()[row] = rows.isNull(row);
        }
        return Chunk.encode(longs, 0, rows.size(), reservation);
    }

    private record Loaded(List<Domain> domains, List<Slice> slices, List<Chunk> encoded) implements TableData {
        @Override
        public Domain domain(int index) {
            return domains.get(index);
        }

        @Override
        public long bytes() {
            return encoded.stream().mapToLong(Chunk::bytes).sum();
        }

        @Override
        public void close() {
            encoded.forEach(Chunk::close);
        }
    }

    private final class WatchedChunk implements ColumnChunk {
        private final Chunk chunk;
        private final int column;
        private final int segment;

        WatchedChunk(Chunk chunk, int column, int segment) {
            this.chunk = chunk;
            this.column = column;
            this.segment = segment;
        }

        @Override
        public long min() {
            return chunk.min();
        }

        @Override
        public long max() {
            return chunk.max();
        }

        @Override
        public boolean hasNulls() {
            return chunk.hasNulls();
        }

        @Override
        public void read(int from, int count, Vector out) {
            touch(count).read(from, count, out);
        }

        @Override
        public void gather(int[] rows, int count, Vector out) {
            touch(count).gather(rows, count, out);
        }

        @Override
        public int select(Match match, int from, int to, int[] rows, int offset) {
            return touch(0).select(match, from, to, rows, offset);
        }

        @Override
        public int refine(Match match, int[] rows, int offset, int end) {
            return touch(0).refine(match, rows, offset, end);
        }

        private Chunk touch(int values) {
            decoded.addAndGet(values);
            read.computeIfAbsent(column, absent -> ConcurrentHashMap.newKeySet())
                    .add(segment);
            return chunk;
        }
    }
}
