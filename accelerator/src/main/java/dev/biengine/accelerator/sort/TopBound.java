package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.estimate.Estimate;
import dev.biengine.accelerator.estimate.Estimates;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.Monotonic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.key.Ranking;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a pipeline to the rows that can be among the first few. One pass over the first sort key alone finds the worst
 * value that still counts, and that becomes a filter, which a scan can use to skip segments. Where many rows tie on that
 * value, the next key narrows them in turn.
 */
final class TopBound implements Sink {
    private static final int MAX_ROWS = 1 << 20;
    private static final int MIN_ROWS_PER_KEPT_ROW = 8;
    private static final int DICTIONARY_ENTRIES_PER_ROW = 4;
    /** Storing and sorting a row costs about as much as testing this many in another pass. */
    private static final int TESTS_PER_SORTED_ROW = 32;

    private static final int SEGMENT_GROWTH = 4;

    private final Expression key;
    private final SortKey order;
    private final long flip;
    private final long nullKey;
    /** The smallest keys so far, as a heap with the largest of them first. */
    private final long[] heap;
    /** How many further keys were as large as that one. */
    private long ties;

    private TopBound(Expression key, SortKey order, int count, QueryMemory memory) {
        memory.reserve((long) Long.BYTES * count);
        this.key = key;
        this.order = order;
        flip = order.descending() ? -1 : 0;
        nullKey = order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        heap = new long[count];
        Arrays.fill(heap, Long.MAX_VALUE);
    }

    /** All rows that tie with a kept one on these keys are kept. */
    static Pipeline narrow(Flow input, List<SortKey> keys, long count) {
        Expression first = input.column(keys.get(0).column());
        if (((first.domain().isBoxed() && !first.domain().hasOrderedBytes()) || Estimates.restsOnHost(first))
                && pays(input.rows(), count)) {
            return byEstimate(input.rows(), first, keys.get(0), (int) count);
        }
        Expression key = keyOf(input, keys.get(0), count);
        if (key == null) {
            return first.domain().hasOrderedBytes() && pays(input.rows(), count)
                    ? TopBytes.narrow(input.rows(), first, keys.get(0), (int) count)
                    : input.rows();
        }
        Pipeline rows = byBestSegments(input.rows(), key, keys.get(0), (int) count);
        return rows.filter(bound(input.with(rows), key, keys, (int) count));
    }

    /** Null if a pass over the key would not pay. */
    private static @Nullable Expression keyOf(Flow input, SortKey order, long count) {
        Domain domain = input.column(order.column()).domain();
        double rows = input.rows().estimatedRows();
        boolean costly = domain.isTransient()
                || (domain.codec() instanceof Codec.Coded coded
                        && !Ranking.isKnown(coded.dictionary())
                        && coded.dictionary().size() > DICTIONARY_ENTRIES_PER_ROW * rows);
        return !pays(input.rows(), count) || costly
                ? null
                : Canonical.forOrder(input.column(order.column()), input.rows().resources());
    }

    private static boolean pays(Pipeline rows, long count) {
        return count <= MAX_ROWS && rows.estimatedRows() >= MIN_ROWS_PER_KEPT_ROW * count;
    }

    /** Keeps the rows whose number can be as good as enough others are sure to be, before the host computes any. */
    private static Pipeline byEstimate(Pipeline rows, Expression number, SortKey order, int count) {
        Estimate estimate = new Estimates(rows).of(number);
        if (estimate == null) {
            return rows;
        }
        long assured = run(rows, order.descending() ? estimate.low() : estimate.high(), order, count).heap[0];
        return assured == Long.MAX_VALUE
                ? rows
                : rows.filter(atMost(order.descending() ? estimate.high() : estimate.low(), order, assured));
    }

    /** A first bound from the few segments whose values start best. In a table that is in order, it rules out the others. */
    private static Pipeline byBestSegments(Pipeline rows, Expression key, SortKey order, int count) {
        Expression stored = key.source() instanceof Monotonic function
                        && function.operand().domain().codec() instanceof Codec.Tagged
                ? function.operand()
                : key;
        for (int segments = 1; stored.source() instanceof ScanColumn column; segments *= SEGMENT_GROWTH) {
            Pipeline best = rows.bestSegments(column, order.descending(), segments);
            if (best.sourceRows() * SEGMENT_GROWTH >= rows.sourceRows()) {
                break;
            }
            TopBound found = run(best, key, order, count);
            if (found.heap[0] != Long.MAX_VALUE) {
                return rows.filter(found.atMost(found.heap[0]));
            }
        }
        return rows;
    }

    private static Expression bound(Flow input, Expression key, List<SortKey> keys, int count) {
        TopBound found = run(input.rows(), key, keys.get(0), count);
        long worst = found.heap[0];
        if (worst == Long.MAX_VALUE) {
            return Constant.of(true);
        }
        Expression within = found.atMost(worst);
        if (keys.size() == 1
                || worst == Long.MIN_VALUE
                || found.ties * TESTS_PER_SORTED_ROW < input.rows().sourceRows()) {
            return within;
        }
        int open =
                (int) Arrays.stream(found.heap).filter(value -> value == worst).count();
        long tiedValue = worst ^ found.flip;
        Flow tied = input.with(
                input.rows().filter(MatchTest.range(key, tiedValue, tiedValue)).withEstimate((double) found.ties));
        Expression next = keyOf(tied, keys.get(1), open);
        return next == null
                ? within
                : Logic.and(
                        within,
                        Logic.or(found.atMost(worst - 1), bound(tied, next, keys.subList(1, keys.size()), open)));
    }

    private static TopBound run(Pipeline rows, Expression key, SortKey order, int count) {
        List<TopBound> sinks = rows.run(
                List.of(key),
                () -> new TopBound(key, order, count, rows.resources().memory()));
        TopBound all = new TopBound(key, order, count, rows.resources().memory());
        sinks.forEach(sink -> Arrays.stream(sink.heap).forEach(all::offer));
        all.ties += sinks.stream()
                .filter(sink -> sink.heap[0] == all.heap[0])
                .mapToLong(sink -> sink.ties)
                .sum();
        return all;
    }

    /** Whether a row sorts no later than this entry of the heap. */
    private Expression atMost(long entry) {
        return atMost(key, order, entry);
    }

    private static Expression atMost(Expression key, SortKey order, long entry) {
        Expression within = order.descending()
                ? MatchTest.range(key, ~entry, Long.MAX_VALUE)
                : MatchTest.range(key, Long.MIN_VALUE, entry);
        return order.nullsFirst() ? Logic.or(within, NullTest.isNull(key)) : within;
    }

    @Override
    public void push(Frame frame) {
        Vector vector = frame.get(key);
        long[] values = vector.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            offer(vector.isNull(i) ? nullKey : values[i] ^ flip);
        }
    }

    private void offer(long value) {
        if (value < heap[0]) {
            replaceLargest(value);
        } else if (value == heap[0]) {
            ties++;
        }
    }

    private void replaceLargest(long value) {
        long largest = heap[0];
        int parent = 0;
        for (int child = 1; child < heap.length; child = 2 * parent + 1) {
            if (child + 1 < heap.length && heap[child + 1] > heap[child]) {
                child++;
            }
            if (heap[child] <= value) {
                break;
            }
            heap[parent] = heap[child];
            parent = child;
        }
        heap[parent] = value;
        ties = heap[0] == largest ? ties + 1 : 0;
    }
}
