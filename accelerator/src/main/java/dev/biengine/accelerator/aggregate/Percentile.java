package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** A percentile of ordered or tagged longs. It keeps them all, and then selects those at the wanted place in each group. */
final class Percentile implements Accumulator {

    private final AggregateFunction function;
    private final PercentileOfSorted percentile;
    private final Expression value;
    private final QueryMemory memory;
    private int[] groupOf = new int[0];
    private long[] values = new long[0];
    private int size;

    Percentile(AggregateFunction function, Constant fraction, Expression value, QueryMemory memory) {
        this.function = function;
        percentile = new PercentileOfSorted(function, fraction);
        this.value = value;
        this.memory = memory;
    }

    @Override
    public void resize(int capacity) {}

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(value);
        makeRoom(frame.count());
        for (int i = 0, count = frame.count(); i < count; i++) {
            groupOf[size] = groups[i];
            values[size] = vector.values()[i];
            size += vector.isNull(i) ? 0 : 1;
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        Percentile that = (Percentile) other;
        makeRoom(that.size);
        System.arraycopy(that.values, 0, values, size, that.size);
        for (int i = 0; i < that.size; i++) {
            groupOf[size++] = groups[that.groupOf[i]];
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        Cancellation cancellation = resources.statement()::checkCancelled;
        Cancellation sparing = resources.statement().sparingCancellation();
        int[] starts = new int[groupCount + 1];
        for (int i = 0; i < size; i++) {
            starts[groupOf[i]]++;
        }
        for (int group = 0; group < groupCount; group++) {
            starts[group + 1] += starts[group];
        }
        memory.reserve((long) Long.BYTES * size);
        long[] byGroup = new long[size];
        for (int i = 0; i < size; i++) {
            sparing.check();
            byGroup[--starts[groupOf[i]]] = values[i];
        }
        resources.statement().forEach(groupCount, group -> {
            int count = starts[group + 1] - starts[group];
            if (count > 0) {
                QuickSelect.select(
                        byGroup,
                        starts[group],
                        starts[group + 1],
                        starts[group] + percentile.firstPlace(count),
                        cancellation);
            }
        });
        return resources.encode(
                function.type(),
                groupCount,
                group -> percentile.of(
                        starts[group + 1] - starts[group],
                        index -> decode(byGroup, starts[group], starts[group + 1], starts[group] + index)));
    }

    /** Which of equal values with other tags the host would take depends on their order. */
    private Object decode(long[] longs, int from, int to, int index) {
        long mask = value.domain().codec() instanceof Codec.Tagged tagged ? tagged.tagMask() : 0;
        for (int i = from; mask != 0 && i < to; i++) {
            if (longs[i] != longs[index] && (longs[i] | mask) == (longs[index] | mask)) {
                throw new NeedsHost();
            }
        }
        return Values.decode(value.domain(), longs[index]);
    }

    private void makeRoom(int more) {
        if (size + more > values.length) {
            int larger = Math.max(size + more, 2 * values.length);
            memory.reserve((long) (Long.BYTES + Integer.BYTES) * (larger - values.length));
            values = Arrays.copyOf(values, larger);
            groupOf = Arrays.copyOf(groupOf, larger);
        }
    }
}
