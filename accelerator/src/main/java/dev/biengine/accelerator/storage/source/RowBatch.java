package dev.biengine.accelerator.storage.source;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Some of the host's opaque rows on their way into the cache. */
public final class RowBatch {
    private static final int INITIAL_CAPACITY = 64;

    private final BitSet writers = new BitSet();
    private Object[] rows = new Object[INITIAL_CAPACITY];
    private long[] keys = new long[INITIAL_CAPACITY];
    private int size;
    private long bytes;

    public void add(long key, Object row) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, size * 2);
            keys = Arrays.copyOf(keys, size * 2);
        }
        rows[size] = row;
        keys[size++] = key;
    }

    /** Counts the heap that added rows take. */
    public void addBytes(long more) {
        bytes += more;
    }

    public long bytes() {
        return bytes;
    }

    public void addWriter(int writer) {
        writers.set(writer);
    }

    /** The writers added since the last call; null if there were none. */
    public @Nullable BitSet takeWriters() {
        if (writers.isEmpty()) {
            return null;
        }
        BitSet taken = (BitSet) writers.clone();
        writers.clear();
        return taken;
    }

    public int size() {
        return size;
    }

    public Object row(int index) {
        return rows[index];
    }

    public long key(int index) {
        return keys[index];
    }

    /** Removes the rows {@code from} up to {@code to}. */
    public void remove(int from, int to) {
        System.arraycopy(rows, to, rows, from, size - to);
        System.arraycopy(keys, to, keys, from, size - to);
        size -= to - from;
    }

    public void clear() {
        Arrays.fill(rows, null);
        size = 0;
        bytes = 0;
    }
}
