package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Row;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Domain;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Drops the rows that cannot be among the first few by a key whose bytes are ordered. Each thread keeps its best strings
 * so far, and lets pass the rows that are no worse, so the key is computed in one pass.
 */
final class TopBytes implements RowFunction {
    private static final int BYTES_PER_STRING = 32;

    private final int sign;
    private final int count;
    private final QueryMemory memory;

    /** Each is padded by a word, and the worst is first. */
    private final PriorityQueue<byte[]> best;

    private TopBytes(int sign, int count, QueryMemory memory) {
        this.sign = sign;
        this.count = count;
        this.memory = memory;
        best = new PriorityQueue<>((left, right) -> compare(right, 0, right.length - Long.BYTES, left));
    }

    /** Keeps at least the first {@code count} rows, and those that tie with them. */
    static Pipeline narrow(Pipeline rows, Expression key, SortKey order, int count) {
        RowCall.Kernel kernel = new RowCall.Kernel(
                Domain.ofBooleans(true),
                false,
                () -> new TopBytes(
                        order.descending() ? -1 : 1, count, rows.resources().memory()));
        Expression contends =
                new RowCall(kernel, List.of(ByteValues.of(key)), HostFunction.NONE, List.of(), Constant.of(true));
        return rows.filter(order.nullsFirst() ? Logic.or(contends, NullTest.isNull(key)) : contends);
    }

    @Override
    public long apply(Row row, long span) {
        if (row.isNull(0)) {
            return best.size() < count ? 1 : 0;
        }
        if (best.size() == count) {
            int order = compare(row.bytes(), Arena.start(span), Arena.end(span), best.element());
            if (order >= 0) {
                return order == 0 ? 1 : 0;
            }
            memory.release((long) BYTES_PER_STRING + best.remove().length - Long.BYTES);
        }
        memory.reserve((long) BYTES_PER_STRING + Arena.length(span));
        best.add(Arrays.copyOfRange(row.bytes(), Arena.start(span), Arena.end(span) + Long.BYTES));
        return 1;
    }

    private int compare(byte[] bytes, int from, int to, byte[] kept) {
        return sign * Words.compare(bytes, from, to, kept, 0, kept.length - Long.BYTES);
    }
}
