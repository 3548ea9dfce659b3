package dev.biengine.accelerator.storage.chunk;

import java.util.Arrays;

/** A growing column of longs and NULLs on the heap, before it is encoded. */
public final class Longs {
    public static final int BYTES_PER_ROW = Long.BYTES + 1;

    private long[] values;
    private boolean[] nulls;
    private int size;

    public Longs() {
        this(0);
    }

    public Longs(int expectedRows) {
        values = new long[expectedRows];
        nulls = new boolean[expectedRows];
    }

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
            int capacity = Math.max(size, values.length + values.length / 2);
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
