package dev.biengine.accelerator.key;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.runtime.QueryMemory;

/** A key table for any words, with open addressing. */
final class HashKeyTable extends KeyTable {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long HASH_BITS = 0xFFFFFFFF00000000L;
    private static final int MAX_SLOTS = 1 << 30;

    /** The upper half of a key's hash above its number plus one, or zero. The hash's top bits choose the slot. */
    private long[] slots = new long[2];

    HashKeyTable(int wordCount, int expectedKeys, QueryMemory memory) {
        super(wordCount, memory);
        reserveKeys(expectedKeys);
        reserveSlots(expectedKeys);
    }

    @Override
    public void insert(long[][] words, int count, int[] numbers) {
        reserveKeys(count);
        reserveSlots(count);
        long[] table = slots;
        for (int row = 0; row < count; row++) {
            long hash = hash(words, row);
            int slot = locate(table, hash, words, row);
            if (table[slot] == 0) {
                for (int word = 0; word < words.length; word++) {
                    keys[word][size] = words[word][row];
                }
                table[slot] = hash | ++size;
            }
            numbers[row] = (int) table[slot] - 1;
        }
    }

    @Override
    public void find(long[][] words, int count, long[] numbers) {
        long[] table = slots;
        for (int row = 0; row < count; row++) {
            numbers[row] = (int) table[locate(table, hash(words, row), words, row)] - 1L;
        }
    }

    private static long hash(long[][] words, int row) {
        return fullHash(words, row) & HASH_BITS;
    }

    static long fullHash(long[][] words, int row) {
        long hash = words[0][row];
        for (int word = 1; word < words.length; word++) {
            hash = mix(hash) + words[word][row];
        }
        return mix(hash);
    }

    private static long mix(long value) {
        long product = value * MULTIPLIER;
        return (product ^ (product >>> 32)) * MULTIPLIER;
    }

    /** The slot that holds the row's key, or the empty one where it belongs. */
    private int locate(long[] table, long hash, long[][] words, int row) {
        int slot = home(table, hash);
        for (long entry = table[slot]; entry != 0; entry = table[slot]) {
            if ((entry & HASH_BITS) == hash && isKey((int) entry - 1, words, row)) {
                break;
            }
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    private static int home(long[] table, long hash) {
        return (int) (hash >>> (Integer.numberOfLeadingZeros(table.length) + Integer.SIZE + 1));
    }

    private boolean isKey(int number, long[][] words, int row) {
        for (int word = 0; word < words.length; word++) {
            if (keys[word][number] != words[word][row]) {
                return false;
            }
        }
        return true;
    }

    /** Keeps the table at most half full, whatever the next rows are. */
    private void reserveSlots(int more) {
        long needed = 2L * (size + more);
        if (needed <= slots.length) {
            return;
        }
        if (needed > MAX_SLOTS) {
            throw DeclinedException.tooLarge("A grouping or join has more than " + MAX_SLOTS / 2 + " keys");
        }
        int length = Integer.highestOneBit((int) needed - 1) * 2;
        memory.reserve((long) Long.BYTES * (length - slots.length));
        long[] larger = new long[length];
        for (long entry : slots) {
            if (entry != 0) {
                int slot = home(larger, entry);
                while (larger[slot] != 0) {
                    slot = (slot + 1) & (length - 1);
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }
}
