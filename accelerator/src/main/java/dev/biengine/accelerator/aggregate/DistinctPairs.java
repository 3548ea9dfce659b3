package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.key.KeyTable;
import dev.biengine.accelerator.key.Partitions;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Distinct values from any domain: a hash table of groups and values. Once that outgrows the processor's cache, pairs are
 * only spread over partitions, and each partition's repeats are dropped at the end.
 */
final class DistinctPairs extends Distinct {
    private static final int CACHED_BATCHES = 64;

    /** Another thread's partitions, and the numbers that its groups have here; null for this thread's own. */
    private record Source(Partitions pairs, int @Nullable [] groups) {}

    private final KeyTable table;
    private final List<Source> spread = new ArrayList<>();
    private final long[][] batch;
    private final int[] ignoredNumbers;
    private @Nullable Partitions own;
    private int pending;

    /** A pair is the value, and then the group unless there is only one. */
    DistinctPairs(
            Expression value, Function<Expression, Accumulator> downstream, boolean oneGroup, Resources resources) {
        super(value, downstream, resources);
        batch = new long[oneGroup ? 1 : 2][resources.batchRows()];
        table = KeyTable.hashed(batch.length, 0, resources.memory());
        ignoredNumbers = new int[resources.batchRows()];
    }

    @Override
    public void resize(int capacity) {}

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(value);
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!vector.isNull(i)) {
                offer(groups[i], vector.values()[i]);
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        DistinctPairs that = (DistinctPairs) other;
        that.flush();
        if (that.own == null) {
            forEachPair(that.table, (group, distinctValue) -> offer(groups[group], distinctValue));
        } else {
            spread.add(new Source(that.own, groups));
        }
    }

    @Override
    void forEachPair(PairConsumer consumer) {
        flush();
        if (spread.isEmpty()) {
            forEachPair(table, consumer);
            return;
        }
        startSpreading();
        resources.statement().forEach(Partitions.COUNT, part -> {
            try (QueryMemory memory = resources.statement().newStage()) {
                KeyTable distinct = distinctIn(part, memory);
                synchronized (this) {
                    forEachPair(distinct, consumer);
                }
            }
        });
    }

    private KeyTable distinctIn(int part, QueryMemory memory) {
        int rows = spread.stream()
                .mapToInt(source -> source.pairs().rowCount(part))
                .sum();
        KeyTable distinct =
                KeyTable.hashed(batch.length, Math.min(rows, CACHED_BATCHES * resources.batchRows()), memory);
        int[] numbers = new int[resources.batchRows()];
        for (Source source : spread) {
            int[] groups = source.groups();
            source.pairs().drain(part, numbers.length, (pairs, count) -> {
                for (int i = 0; groups != null && pairs.length > 1 && i < count; i++) {
                    pairs[1][i] = groups[(int) pairs[1][i]];
                }
                distinct.insert(pairs, count, numbers);
            });
        }
        return distinct;
    }

    private void forEachPair(KeyTable pairs, PairConsumer consumer) {
        long[] values = pairs.word(0);
        long[] groups = batch.length > 1 ? pairs.word(1) : null;
        for (int i = 0; i < values.length; i++) {
            consumer.accept(groups == null ? 0 : (int) groups[i], values[i]);
        }
    }

    private void offer(int group, long distinctValue) {
        // With one word, the value takes the place of the group.
        batch[batch.length - 1][pending] = group;
        batch[0][pending++] = distinctValue;
        if (pending == ignoredNumbers.length) {
            flush();
        }
    }

    private void flush() {
        if (own != null) {
            spread(own, batch, pending);
        } else {
            table.insert(batch, pending, ignoredNumbers);
        }
        pending = 0;
        if (table.size() > CACHED_BATCHES * resources.batchRows()) {
            startSpreading();
        }
    }

    private void startSpreading() {
        if (own == null) {
            own = new Partitions(batch.length, resources.memory());
            spread.add(new Source(own, null));
            spread(own, IntStream.range(0, batch.length).mapToObj(table::word).toArray(long[][]::new), table.size());
        }
    }

    /** By the value alone, since threads number their groups differently. */
    private static void spread(Partitions partitions, long[][] pairs, int count) {
        partitions.add(new long[][] {pairs[0]}, pairs, count);
    }
}
