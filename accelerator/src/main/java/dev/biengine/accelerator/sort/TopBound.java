package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Narrows a pipeline to the rows that can be among the first few. One pass over the first sort key alone finds the worst
 * value that still counts, and that becomes a filter, which a scan can use to skip segments.
 */
final class TopBound implements Sink {
    private static final int MAX_ROWS = 1 << 20;
    private static final int MIN_ROWS_PER_KEPT_ROW = 8;
    private static final int DICTIONARY_ENTRIES_PER_ROW = 4;

    private final Expression key;
    private final long flip;
    private final long nullKey;

    /** The smallest keys so far, as a heap with the largest of them first. */
    private final long[] heap;

    private TopBound(Expression key, SortKey order, int count) {
        this.key = key;
        flip = order.descending() ? -1 : 0;
        nullKey = order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        heap = new long[count];
        Arrays.fill(heap, Long.MAX_VALUE);
    }

    static Pipeline narrow(Pipeline rows, Expression value, SortKey order, long count) {
        Domain domain = value.domain();
        if (count > MAX_ROWS
                || rows.estimatedRows() < MIN_ROWS_PER_KEPT_ROW * count
                || domain.isBoxed()
                || (domain.codec() instanceof Codec.Coded coded
                        && coded.dictionary().size() > DICTIONARY_ENTRIES_PER_ROW * rows.estimatedRows())) {
            return rows;
        }
        Expression key = Canonical.forOrder(value);
        List<TopBound> sinks = rows.run(List.of(key), () -> new TopBound(key, order, (int) count));
        TopBound first = sinks.get(0);
        sinks.stream().skip(1).flatMapToLong(sink -> Arrays.stream(sink.heap)).forEach(first::offer);
        long worst = first.heap[0];
        if (worst == Long.MAX_VALUE) {
            return rows;
        }
        Expression within = order.descending()
                ? MatchTest.range(key, ~worst, Long.MAX_VALUE)
                : MatchTest.range(key, Long.MIN_VALUE, worst);
        return rows.filter(order.nullsFirst() ? Logic.or(within, NullTest.isNull(key)) : within);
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
        }
    }

    private void replaceLargest(long value) {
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
    }
}
