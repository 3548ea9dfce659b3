package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A percentile of ordered longs. It keeps them all, and then selects those at the wanted place in each group. */
final class Percentile implements Accumulator {
    private static final int SORTED_OUTRIGHT = 32;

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
    public Column finish(int groupCount) {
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
            byGroup[--starts[groupOf[i]]] = values[i];
        }
        @Nullable Object[] results = new Object[groupCount];
        Arrays.setAll(results, group -> percentileOf(byGroup, starts[group], starts[group + 1]));
        return Values.encode(function.type(), results);
    }

    private @Nullable Object percentileOf(long[] longs, int from, int to) {
        return percentile.of(to - from, index -> {
            select(longs, from, to, from + index);
            return Values.decode(value.domain(), longs[from + index]);
        });
    }

    /** Rearranges a range so that {@code index} holds what sorting would put there, with nothing smaller after it. */
    private static void select(long[] longs, int from, int to, int index) {
        int low = from;
        int high = to - 1;
        // Sorting takes over if the pivots turn out badly.
        for (int rounds = Long.SIZE; high - low > SORTED_OUTRIGHT && rounds > 0; rounds--) {
            int split = partition(longs, low, high);
            if (index <= split) {
                high = split;
            } else {
                low = split + 1;
            }
        }
        Arrays.sort(longs, low, high + 1);
    }

    /** Returns a position before {@code high}, up to which nothing is larger than anything after it. */
    private static int partition(long[] longs, int low, int high) {
        long pivot = longs[(low + high) >>> 1];
        for (int left = low, right = high; ; left++, right--) {
            while (longs[left] < pivot) {
                left++;
            }
            while (longs[right] > pivot) {
                right--;
            }
            if (left >= right) {
                return right;
            }
            long swapped = longs[left];
            longs[left] = longs[right];
            longs[right] = swapped;
        }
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
