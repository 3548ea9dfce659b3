package dev.biengine.accelerator.key;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.runtime.QueryMemory;

/** A key table for any words, with open addressing. A batch is hashed first, so that its probes can overlap. */
final class HashKeyTable extends KeyTable {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int MAX_SLOTS = 1 << 30;

    /** A collision is a mispredicted branch and a look at another key, so most slots stay empty. */
    private static final int SLOTS_PER_KEY = 4;

    /** A key's number plus one, or zero. The hash's top bits choose the slot. */
    private int[] slots = new int[2];

    private long[] hashes = new long[0];

    HashKeyTable(int wordCount, int expectedKeys, QueryMemory memory) {
        super(wordCount, memory);
        reserveKeys(expectedKeys);
        reserveSlots(expectedKeys);
    }

    @Override
    public void insert(long[][] words, int count, int[] numbers) {
        reserveKeys(count);
        reserveSlots(count);
        hashes = hashes.length < count ? new long[count] : hashes;
        long[] batchHashes = hashes;
        hash(words, count, batchHashes);
        int[] table = slots;
        int next = size;
        for (int row = 0; row < count; row++) {
            int slot = locate(table, batchHashes[row], words, row);
            int entry = table[slot];
            if (entry == 0) {
                for (int word = 0; word < words.length; word++) {
                    keys[word][next] = words[word][row];
                }
                entry = ++next;
                table[slot] = entry;
            }
            numbers[row] = entry - 1;
        }
        size = next;
    }

    @Override
    public void find(long[][] words, int count, long[] numbers) {
        hash(words, count, numbers);
        int[] table = slots;
        for (int row = 0; row < count; row++) {
            numbers[row] = table[locate(table, numbers[row], words, row)] - 1L;
        }
    }

    static void hash(long[][] words, int count, long[] hashes) {
        long[] first = words[0];
        for (int row = 0; row < count; row++) {
            hashes[row] = mix(first[row]);
        }
        for (int word = 1; word < words.length; word++) {
            long[] next = words[word];
            for (int row = 0; row < count; row++) {
                hashes[row] = mix(hashes[row] + next[row]);
            }
        }
    }

    private static long mix(long value) {
        long product = value * MULTIPLIER;
        return (product ^ (product >>> 32)) * MULTIPLIER;
    }

    /** The slot that holds the row's key, or the empty one where it belongs. */
    private int locate(int[] table, long hash, long[][] words, int row) {
        long[] firstWords = keys[0];
        long first = words[0][row];
        int slot = home(table, hash);
        for (int entry = table[slot]; entry != 0; entry = table[slot]) {
            if (firstWords[entry - 1] == first && hasLaterWords(entry - 1, words, row)) {
                break;
            }
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    private static int home(int[] table, long hash) {
        return (int) (hash >>> (Integer.numberOfLeadingZeros(table.length) + Integer.SIZE + 1));
    }

    private boolean hasLaterWords(int number, long[][] words, int row) {
        for (int word = 1; word < words.length; word++) {
            if (keys[word][number] != words[word][row]) {
                return false;
            }
        }
        return true;
    }

    /** Makes room for the next rows, whatever they are. */
    private void reserveSlots(int more) {
        long needed = (long) SLOTS_PER_KEY * (size + more);
        if (needed <= slots.length) {
            return;
        }
        if (needed > MAX_SLOTS) {
            throw DeclinedException.tooLarge("A grouping or join has more than " + MAX_SLOTS / SLOTS_PER_KEY + " keys");
        }
        int length = Integer.highestOneBit((int) needed - 1) * 2;
        memory.reserve((long) Integer.BYTES * (length - slots.length) + (long) Long.BYTES * size);
        int[] larger = new int[length];
        long[] known = new long[size];
        hash(keys, size, known);
        for (int number = 0; number < size; number++) {
            int slot = home(larger, known[number]);
            while (larger[slot] != 0) {
                slot = (slot + 1) & (length - 1);
            }
            larger[slot] = number + 1;
        }
        memory.release((long) Long.BYTES * size);
        slots = larger;
    }
}
