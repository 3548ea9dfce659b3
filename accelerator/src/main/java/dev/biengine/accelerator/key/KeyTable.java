package dev.biengine.accelerator.key;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.Arrays;

/** Numbers keys in the order in which it first sees them. Filled by one thread. */
public abstract sealed class KeyTable implements KeyLookup permits ArrayKeyTable, HashKeyTable {
    private static final int ALWAYS_ARRAY_WIDTH = 1 << 12;
    private static final int MAX_ARRAY_WIDTH = 1 << 25;
    private static final int ARRAY_ENTRIES_PER_ROW = 8;

    final QueryMemory memory;

    /** The keys by number: one array for each word. */
    final long[][] keys;

    int size;

    KeyTable(int wordCount, QueryMemory memory) {
        this.memory = memory;
        keys = new long[wordCount][0];
    }

    /** An array if the key is narrow beside the rows that will be inserted, and otherwise a hash table. */
    public static KeyTable forKey(PackedKey key, double expectedRows, QueryMemory memory) {
        return suitsArray(key, expectedRows)
                ? new ArrayKeyTable((int) key.width(), memory)
                : hashed(key.words().size(), 0, memory);
    }

    public static boolean suitsArray(PackedKey key, double expectedRows) {
        return key.width() <= Math.min(MAX_ARRAY_WIDTH, ALWAYS_ARRAY_WIDTH + ARRAY_ENTRIES_PER_ROW * expectedRows);
    }

    /** A hash table that has room for {@code expectedKeys} before it first grows. */
    public static KeyTable hashed(int wordCount, int expectedKeys, QueryMemory memory) {
        return new HashKeyTable(wordCount, expectedKeys, memory);
    }

    /** Finds or gives each row's number. Every row must have a key. */
    public abstract void insert(long[][] words, int count, int[] numbers);

    @Override
    public final int size() {
        return size;
    }

    /** One word of every key, by number. */
    public final long[] word(int index) {
        return Arrays.copyOf(keys[index], size);
    }

    /** Inserts all of another table's keys, and returns their numbers here. */
    public final int[] insertAll(KeyTable other, StatementContext statement) {
        long[][] words = other.keys;
        int count = other.size;
        int[] numbers = new int[count];
        int[] some = new int[Math.min(count, statement.rangeRows())];
        long[][] range = new long[words.length][some.length];
        for (int from = 0; from < count; from += some.length) {
            statement.checkCancelled();
            int length = Math.min(some.length, count - from);
            for (int word = 0; word < words.length; word++) {
                System.arraycopy(words[word], from, range[word], 0, length);
            }
            insert(range, length, some);
            System.arraycopy(some, 0, numbers, from, length);
        }
        return numbers;
    }

    /** Makes room for this many more keys. */
    final void reserveKeys(int more) {
        int capacity = keys[0].length;
        if (size + more > capacity) {
            int larger = Math.max(size + more, capacity * 2);
            // One old array at a time lives beside its copy.
            memory.reserve((long) Long.BYTES * keys.length * (larger - capacity) + (long) Long.BYTES * capacity);
            for (int word = 0; word < keys.length; word++) {
                keys[word] = Arrays.copyOf(keys[word], larger);
            }
            memory.release((long) Long.BYTES * capacity);
        }
    }
}
