package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** As {@link TopBound}, for a key whose bytes are ordered: finds the worst string that still counts. */
final class TopBytes implements Sink {
    private static final int BYTES_PER_STRING = 32;

    private final Expression key;
    private final int sign;
    private final int count;
    private final QueryMemory memory;

    /** The best strings so far, each padded by a word, with the worst of them first. */
    private final PriorityQueue<byte[]> best;

    private TopBytes(Expression key, int sign, int count, QueryMemory memory) {
        this.key = key;
        this.sign = sign;
        this.count = count;
        this.memory = memory;
        best = new PriorityQueue<>((left, right) -> compare(right, 0, right.length - Long.BYTES, left));
    }

    /** Keeps at least the first {@code count} rows, and those that tie with them. */
    static Pipeline narrow(Pipeline rows, Expression value, SortKey order, int count) {
        Expression key = ByteValues.of(value);
        Supplier<TopBytes> newSink = () -> new TopBytes(
                key, order.descending() ? -1 : 1, count, rows.resources().memory());
        TopBytes all = newSink.get();
        for (TopBytes sink : rows.run(List.of(key), newSink)) {
            sink.best.forEach(string -> all.offer(string, 0, string.length - Long.BYTES));
        }
        if (all.best.size() < count) {
            return rows;
        }
        byte[] worst = all.best.element();
        RowFunction test =
                (row, span) -> all.compare(row.bytes(), Arena.start(span), Arena.end(span), worst) <= 0 ? 1 : 0;
        Expression within = new RowCall(
                new RowCall.Kernel(Domain.ofBooleans(true), true, () -> test),
                List.of(key),
                HostFunction.NONE,
                List.of(),
                Constant.of(true));
        return rows.filter(order.nullsFirst() ? Logic.or(within, NullTest.isNull(value)) : within);
    }

    @Override
    public void push(Frame frame) {
        Vector spans = frame.get(key);
        for (int i = 0; i < frame.count(); i++) {
            if (!spans.isNull(i)) {
                offer(frame.arena().array(), Arena.start(spans.values()[i]), Arena.end(spans.values()[i]));
            }
        }
    }

    private void offer(byte[] bytes, int from, int to) {
        if (best.size() == count) {
            if (compare(bytes, from, to, best.element()) >= 0) {
                return;
            }
            memory.release((long) BYTES_PER_STRING + best.remove().length - Long.BYTES);
        }
        memory.reserve((long) BYTES_PER_STRING + to - from);
        best.add(Arrays.copyOfRange(bytes, from, to + Long.BYTES));
    }

    private int compare(byte[] bytes, int from, int to, byte[] kept) {
        return sign * Words.compare(bytes, from, to, kept, 0, kept.length - Long.BYTES);
    }
}
