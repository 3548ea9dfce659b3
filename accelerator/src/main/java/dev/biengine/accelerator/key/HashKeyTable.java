package dev.biengine.accelerator.key;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;

/** A key table for any words, with open addressing. A batch is hashed first, so that its probes can overlap. */
final class HashKeyTable extends KeyTable {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int MAX_SLOTS = 1 << 30;
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);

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

    /** See {@link RowIndex}. The table takes the arrays for its keys, and gets no more. */
    static RowIndex indexRows(long[][] words, int count, StatementContext statement, QueryMemory memory) {
        HashKeyTable table = new HashKeyTable(words.length, 0, memory);
        table.reserveSlots(count);
        System.arraycopy(words, 0, table.keys, 0, words.length);
        table.size = count;
        memory.reserve((long) Long.BYTES * count);
        long[] numbers = new long[count];
        AtomicInteger distinct = new AtomicInteger();
        statement.forRanges(count, (from, to) -> distinct.addAndGet(table.claim(from, to, numbers)));
        return new RowIndex(table, numbers, distinct.get());
    }

    /** Enters some of the keys while other threads enter others. Returns how many were new. */
    private int claim(int from, int to, long[] numbers) {
        hash(keys, from, to, numbers);
        int claimed = 0;
        for (int row = from; row < to; row++) {
            int slot;
            do {
                slot = locate(slots, numbers[row], keys, row);
            } while (!holdsOrTakes(slot, row));
            numbers[row] = slots[slot] - 1L;
            claimed += numbers[row] == row ? 1 : 0;
        }
        return claimed;
    }

    /** False if another key has just taken the slot. */
    private boolean holdsOrTakes(int slot, int row) {
        int entry = slots[slot];
        entry = entry != 0 ? entry : (int) SLOT.compareAndExchange(slots, slot, 0, row + 1);
        return entry == 0 || (keys[0][entry - 1] == keys[0][row] && hasLaterWords(entry - 1, keys, row));
    }

    @Override
    public void insert(long[][] words, int count, int[] numbers) {
        reserveKeys(count);
        reserveSlots(count);
        hashes = hashes.length < count ? new long[count] : hashes;
        long[] batchHashes = hashes;
        hash(words, 0, count, batchHashes);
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
        hash(words, 0, count, numbers);
        int[] table = slots;
        for (int row = 0; row < count; row++) {
            numbers[row] = table[locate(table, numbers[row], words, row)] - 1L;
        }
    }

    static void hash(long[][] words, int from, int to, long[] hashes) {
        long[] first = words[0];
        for (int row = from; row < to; row++) {
            hashes[row] = mix(first[row]);
        }
        for (int word = 1; word < words.length; word++) {
            long[] next = words[word];
            for (int row = from; row < to; row++) {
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
        memory.reserve((long) Integer.BYTES * length + (long) Long.BYTES * size);
        int[] larger = new int[length];
        long[] known = new long[size];
        hash(keys, 0, size, known);
        for (int number = 0; number < size; number++) {
            int slot = home(larger, known[number]);
            while (larger[slot] != 0) {
                slot = (slot + 1) & (length - 1);
            }
            larger[slot] = number + 1;
        }
        memory.release((long) Integer.BYTES * slots.length + (long) Long.BYTES * size);
        slots = larger;
    }
}
