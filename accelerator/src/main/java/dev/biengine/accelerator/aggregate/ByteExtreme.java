package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.expression.RowNumber;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The smallest or the largest of values whose bytes are ordered. NULL for a group without values. */
final class ByteExtreme implements Accumulator {
    private static final int BYTES_PER_ARRAY = 24;

    private final Expression compared;
    private final int sign;
    private final QueryMemory memory;

    /** Each is padded for {@link Words}, and may be longer still. */
    private byte[] @Nullable [] best = new byte[0][];

    private int[] lengths = new int[0];

    /** The start of each, as a long that is smaller for a better value. It rules most others out. */
    private long[] starts = new long[0];

    ByteExtreme(Expression bytes, boolean largest, QueryMemory memory) {
        compared = bytes;
        sign = largest ? -1 : 1;
        this.memory = memory;
    }

    @Override
    public void resize(int capacity) {
        best = Arrays.copyOf(best, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
        int known = starts.length;
        starts = Arrays.copyOf(starts, capacity);
        Arrays.fill(starts, known, capacity, Long.MAX_VALUE);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector spans = frame.get(compared);
        byte[] bytes = frame.arena().array();
        long grown = 0;
        for (int i = 0, count = frame.count(); i < count; i++) {
            long span = spans.values()[i];
            if (!spans.isNull(i) && startOf(bytes, Arena.start(span), Arena.end(span)) <= starts[groups[i]]) {
                grown += offer(groups[i], bytes, Arena.start(span), Arena.end(span));
            }
        }
        if (grown > 0) {
            memory.reserve(grown);
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        ByteExtreme that = (ByteExtreme) other;
        for (int i = 0; i < groups.length; i++) {
            byte[] theirs = that.best[i];
            that.best[i] = null;
            if (theirs != null) {
                offer(groups[i], theirs, 0, that.lengths[i]);
            }
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        Domain domain = compared.domain();
        RowFunction read = (row, group) -> {
            byte[] bytes = best[(int) group];
            return bytes == null ? row.toNull() : row.arena().add(Arrays.copyOf(bytes, lengths[(int) group]));
        };
        Expression values = new RowCall(
                new RowCall.Kernel(domain, true, () -> read),
                List.of(new RowNumber(groupCount)),
                HostFunction.NONE,
                List.of(),
                Constant.of(true));
        return Materializer.column(Pipeline.over(groupCount, resources), values);
    }

    private long startOf(byte[] bytes, int from, int to) {
        return Words.prefix(bytes, from, to) ^ (sign >> 1);
    }

    /** Returns how much more memory the group takes. */
    private long offer(int group, byte[] bytes, int from, int to) {
        byte[] kept = best[group];
        if (kept != null && sign * Words.compare(bytes, from, to, kept, 0, lengths[group]) >= 0) {
            return 0;
        }
        lengths[group] = to - from;
        starts[group] = startOf(bytes, from, to);
        if (kept != null && kept.length >= to - from + Long.BYTES) {
            System.arraycopy(bytes, from, kept, 0, to - from);
            return 0;
        }
        best[group] = Arrays.copyOfRange(bytes, from, to + Long.BYTES);
        return (long) to - from + Long.BYTES + (kept == null ? BYTES_PER_ARRAY : -kept.length);
    }
}
