package dev.biengine.accelerator.storage.chunk;

import java.util.Arrays;

/** A growing column of longs and NULLs on the heap, before it is encoded. */
public final class Longs {
    private long[] values = new long[0];
    private boolean[] nulls = new boolean[0];
    private int size;

    public int size() {
        return size;
    }

    /** Valid until the next {@link #extend}. */
    public long[] values() {
        return values;
    }

    /** Valid until the next {@link #extend}. */
    public boolean[] nulls() {
        return nulls;
    }

    /** Adds rows for the caller to fill, and returns the first. */
    public int extend(int count) {
        int start = size;
        size += count;
        if (size > values.length) {
            int capacity = Math.max(size, values.length * 2);
            values = Arrays.copyOf(values, capacity);
            nulls = Arrays.copyOf(nulls, capacity);
        }
        return start;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void append(Longs source, int from, int to) {
        int start = extend(to - from);
        System.arraycopy(source.values, from, values, start, to - from);
        System.arraycopy(source.nulls, from, nulls, start, to - from);
    }
}
