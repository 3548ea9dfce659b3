package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.chunk.Chunk;
import dev.biengine.accelerator.storage.chunk.Longs;
import dev.biengine.accelerator.storage.chunk.Statistics;
import dev.biengine.accelerator.storage.format.ColumnBuffer;
import dev.biengine.accelerator.storage.format.Format;
import dev.biengine.accelerator.storage.format.FormatLadder;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Shared;
import dev.biengine.accelerator.storage.segment.StoredChunk;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows that were computed from tables, encoded and counted as cached columns are. They come in parts, which later rows
 * can share. Immutable; whoever reads them must be a holder.
 *
 * @param <P> names a part
 */
public final class ComputedRows<P> extends Shared implements TableSnapshot {
    /** At most a segment's rows of one part. */
    private record Block(int rowCount, List<StoredChunk> columns) {}

    private record Loaded(List<Domain> domains, List<Slice> slices, long bytes) implements TableData {
        @Override
        public Domain domain(int index) {
            return domains.get(index);
        }

        @Override
        public void close() {}
    }

    private final ColumnCache cache;
    private final List<FormatLadder> ladders;
    private final List<Format> formats = new ArrayList<>();
    private final Map<P, List<Block>> parts = new HashMap<>();
    private final List<Block> blocks = new ArrayList<>();

    private ComputedRows(ColumnCache cache, List<FormatLadder> ladders) {
        this.cache = cache;
        this.ladders = ladders;
    }

    /** Starts from nothing. */
    public static <P> Builder<P> builder(ColumnCache cache, List<ValueType> types, StatementContext context) {
        List<FormatLadder> ladders = types.stream()
                .map(type -> new FormatLadder(type, cache.reservation()))
                .toList();
        return new Builder<>(new ComputedRows<>(cache, ladders), Map.of(), context);
    }

    /** Starts rows that may share parts with these, which must be held until those are built. */
    public Builder<P> successor(StatementContext context) {
        return new Builder<>(new ComputedRows<>(cache, ladders), parts, context);
    }

    @Override
    public long estimatedRowCount() {
        return blocks.stream().mapToLong(Block::rowCount).sum();
    }

    @Override
    public TableData load(int[] columns, SegmentPruner pruner, StatementContext context) {
        Statistics[] bounds = new Statistics[columns.length];
        Arrays.fill(bounds, Statistics.EMPTY);
        List<Slice> slices = new ArrayList<>();
        long bytes = 0;
        for (Block block : blocks) {
            ColumnChunk[] chunks = new ColumnChunk[columns.length];
            for (int i = 0; i < columns.length; i++) {
                Chunk chunk = block.columns().get(columns[i]).chunk();
                chunks[i] = chunk;
                bounds[i] = bounds[i].plus(chunk.statistics());
                bytes += chunk.bytes();
            }
            slices.add(new Slice(chunks, 0, block.rowCount()));
        }
        List<Domain> domains = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            Format format = formats.get(columns[i]);
            domains.add(bounds[i].toDomain(format.type(), format.codec()));
        }
        return new Loaded(domains, slices, bytes);
    }

    /** The encoded size of all columns. */
    public long bytes() {
        return blocks.stream()
                .flatMap(block -> block.columns().stream())
                .mapToLong(stored -> stored.chunk().bytes())
                .sum();
    }

    @Override
    protected void free() {
        parts.values().forEach(part -> part.forEach(block -> block.columns().forEach(StoredChunk::close)));
        formats.forEach(Format::close);
    }

    /** Collects parts in any order. Its methods throw {@link InsufficientReservationException} if they do not fit. */
    public static final class Builder<P> implements AutoCloseable {
        private final ComputedRows<P> rows;
        private final Map<P, List<Block>> earlier;
        private final StatementContext context;

        private Builder(ComputedRows<P> rows, Map<P, List<Block>> earlier, StatementContext context) {
            this.context = context;
            this.rows = rows;
            this.earlier = earlier;
        }

        /** Shares a part of the earlier rows. */
        public void keep(P part) {
            List<Block> kept = new ArrayList<>();
            for (Block block : Objects.requireNonNull(earlier.get(part))) {
                block.columns().forEach(StoredChunk::retain);
                kept.add(new Block(block.rowCount(), new ArrayList<>(block.columns())));
            }
            rows.parts.put(part, kept);
        }

        /** Adds a part from host values, of which null is NULL. */
        public void add(P part, List<@Nullable Object[]> values) {
            List<Block> added = new ArrayList<>();
            rows.parts.put(part, added);
            int blockRows = context.settings().segmentRows();
            for (int from = 0; from < values.size(); from += blockRows) {
                context.checkCancelled();
                Block block = new Block(Math.min(blockRows, values.size() - from), new ArrayList<>());
                added.add(block);
                @Nullable Object[] cells = new Object[block.rowCount()];
                for (int column = 0; column < rows.ladders.size(); column++) {
                    for (int row = 0; row < cells.length; row++) {
                        cells[row] = values.get(from + row)[column];
                    }
                    block.columns().add(encode(column, buffer -> buffer.append(cells, cells.length)));
                }
            }
        }

        /** The rows of all the parts in this order, which the caller must close. */
        public ComputedRows<P> build(List<P> order) {
            order.forEach(part -> rows.blocks.addAll(Objects.requireNonNull(rows.parts.get(part))));
            for (int column = 0; column < rows.ladders.size(); column++) {
                rows.formats.add(rows.ladders.get(column).current());
                while (recodeNarrowChunks(column)) {
                    rows.formats.set(column, rows.ladders.get(column).current()).close();
                }
            }
            rows.retain();
            return rows;
        }

        @Override
        public void close() {
            rows.close();
        }

        /** A later part may have needed a wider format. Returns whether any chunk was in another. */
        private boolean recodeNarrowChunks(int column) {
            boolean found = false;
            for (Block block : rows.blocks) {
                StoredChunk old = block.columns().get(column);
                if (!old.isIn(rows.formats.get(column))) {
                    StoredChunk recoded =
                            encode(column, buffer -> buffer.append(old.chunk(), 0, block.rowCount(), old.format()));
                    block.columns().set(column, recoded).close();
                    found = true;
                }
            }
            return found;
        }

        private StoredChunk encode(int column, Consumer<ColumnBuffer> fill) {
            try (ColumnBuffer buffer = new ColumnBuffer(rows.ladders.get(column), new Longs())) {
                fill.accept(buffer);
                Chunk chunk = Chunk.encode(buffer.rows(), 0, buffer.rows().size(), rows.cache.reservation());
                return new StoredChunk(chunk, buffer.format());
            } catch (ReservationFullException e) {
                throw rows.cache.insufficientFor("a materialized view", context);
            }
        }
    }
}
