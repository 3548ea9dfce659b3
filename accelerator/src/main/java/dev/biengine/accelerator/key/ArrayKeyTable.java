package dev.biengine.accelerator.key;

import dev.biengine.accelerator.runtime.QueryMemory;

/** A key table for one narrow word, which indexes an array: no hashing, and no comparing. */
final class ArrayKeyTable extends KeyTable {
    /** Each key's number plus one, or zero. */
    private final int[] entries;

    ArrayKeyTable(int width, QueryMemory memory) {
        super(1, memory);
        memory.reserve((long) Integer.BYTES * width);
        entries = new int[width];
    }

    @Override
    public void insert(long[][] words, int count, int[] numbers) {
        reserveKeys(Math.min(count, entries.length - size));
        long[] word = words[0];
        long[] inserted = keys[0];
        int[] table = entries;
        int next = size;
        for (int i = 0; i < count; i++) {
            int key = (int) word[i];
            int entry = table[key];
            if (entry == 0) {
                inserted[next] = key;
                entry = ++next;
                table[key] = entry;
            }
            numbers[i] = entry - 1;
        }
        size = next;
    }

    @Override
    public void find(long[][] words, int count, long[] numbers) {
        long[] word = words[0];
        for (int i = 0; i < count; i++) {
            numbers[i] = word[i] >= 0 && word[i] < entries.length ? entries[(int) word[i]] - 1 : ABSENT;
        }
    }
}
