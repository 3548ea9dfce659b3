package dev.biengine.accelerator.value;

import dev.biengine.accelerator.runtime.Cancellation;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Turns the host's order of some values into integers that sort the same way. */
public final class Ranks {
    static final int BYTES_PER_VALUE = 36;

    private record Entry(Object value, int index) {}

    private Ranks() {}

    /** Each value's place in the type's order, from zero and without gaps; equal values share one. */
    public static int[] of(ValueType type, int count, IntFunction<Object> values, Cancellation cancellation) {
        Cancellation step = cancellation.sparingly();
        Entry[] entries = new Entry[count];
        Arrays.setAll(entries, index -> {
            step.check();
            return new Entry(values.apply(index), index);
        });
        Arrays.sort(entries, (left, right) -> {
            step.check();
            return type.compare(left.value(), right.value());
        });
        int[] ranks = new int[count];
        int rank = 0;
        for (int i = 1; i < count; i++) {
            step.check();
            if (type.compare(entries[i - 1].value(), entries[i].value()) != 0) {
                rank++;
            }
            ranks[entries[i].index()] = rank;
        }
        return ranks;
    }
}
