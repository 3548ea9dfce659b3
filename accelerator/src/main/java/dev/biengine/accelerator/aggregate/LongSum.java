package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** Sums scaled numbers whose bounds prove that the sum fits in a long. */
public final class LongSum implements Accumulator {
    private final Expression summed;
    private long[] sums = new long[0];

    LongSum(Expression summed) {
        this.summed = summed;
    }

    static void addAll(long[] values, int[] groups, int count, long[] totals) {
        for (int i = 0; i < count; i++) {
            totals[groups[i]] += values[i];
        }
    }

    @Override
    public void resize(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            addAll(values, groups, frame.count(), sums);
            return;
        }
        long[] totals = sums;
        for (int i = 0, count = frame.count(); i < count; i++) {
            totals[groups[i]] += values[i] & ((nulls[i] ? 1L : 0L) - 1);
        }
    }

    @Override
    public void addToOneGroup(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        if (vector.nulls() != null) {
            add(frame, groups);
            return;
        }
        sums[groups[0]] += sum(vector.values(), frame.count());
    }

    /** Four sums at once do not wait for each other. */
    public static long sum(long[] values, int count) {
        long first = 0;
        long second = 0;
        long third = 0;
        long fourth = 0;
        int i = 0;
        for (; i < count - 3; i += 4) {
            first += values[i];
            second += values[i + 1];
            third += values[i + 2];
            fourth += values[i + 3];
        }
        for (; i < count; i++) {
            first += values[i];
        }
        return first + second + third + fourth;
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        addAll(((LongSum) other).sums, groups, groups.length, sums);
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        Domain domain = summed.domain();
        return Column.of(domain.type(), domain.codec(), Arrays.copyOf(sums, groupCount), null);
    }
}
