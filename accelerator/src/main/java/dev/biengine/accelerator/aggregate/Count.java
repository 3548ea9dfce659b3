package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Counts the rows in which an expression is not NULL. */
final class Count implements Accumulator {
    private final @Nullable Expression counted;
    private long[] counts = new long[0];

    /** Counts all rows if {@code counted} is null. */
    Count(@Nullable Expression counted) {
        this.counted = counted;
    }

    @Override
    public void resize(int capacity) {
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        long[] totals = counts;
        int count = frame.count();
        boolean[] nulls = counted == null ? null : frame.get(counted).nulls();
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                totals[groups[i]]++;
            }
        } else {
            for (int i = 0; i < count; i++) {
                totals[groups[i]] += nulls[i] ? 0 : 1;
            }
        }
    }

    @Override
    public void addToOneGroup(Frame frame, int[] groups) {
        int present = frame.count();
        boolean[] nulls = counted == null ? null : frame.get(counted).nulls();
        for (int i = 0; nulls != null && i < frame.count(); i++) {
            present -= nulls[i] ? 1 : 0;
        }
        counts[groups[0]] += present;
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        LongSum.addAll(((Count) other).counts, groups, groups.length, counts);
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        return Column.ofNumbers(Arrays.copyOf(counts, groupCount));
    }
}
