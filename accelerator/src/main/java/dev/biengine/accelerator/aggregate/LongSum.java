package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** Sums scaled numbers whose bounds prove that the sum fits in a long. */
final class LongSum implements Accumulator {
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
    public void addToOnlyGroup(Frame frame, int[] zeros) {
        Vector vector = frame.get(summed);
        if (vector.nulls() != null) {
            add(frame, zeros);
            return;
        }
        long[] values = vector.values();
        long sum = 0;
        for (int i = 0, count = frame.count(); i < count; i++) {
            sum += values[i];
        }
        sums[0] += sum;
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        addAll(((LongSum) other).sums, groups, groups.length, sums);
    }

    @Override
    public Column finish(int groupCount) {
        Domain domain = summed.domain();
        return Column.of(domain.type(), domain.codec(), Arrays.copyOf(sums, groupCount), null);
    }
}
