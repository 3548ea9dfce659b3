package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.value.Dictionary;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * A hash table from texts to codes, in four bytes a slot. A code needs no more bits than the number of slots does, and
 * the others hold a part of the hash, so that a probe seldom reads another text.
 */
final class TextIndex implements AutoCloseable {
    private static final int MAX_BITS = 30;
    private static final int SMALL_BITS = 14;

    private final Block block;
    private final int bits;
    private final int mask;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads.
    private int prefetched;

    TextIndex(int bits, Reservation reservation) {
        if (bits > MAX_BITS) {
            throw new ReservationFullException();
        }
        this.block = reservation.allocate((long) Integer.BYTES << bits);
        this.bits = bits;
        this.mask = (1 << bits) - 1;
        MemoryUtil.setMemory(block.address(), block.bytes(), (byte) 0);
    }

    int bits() {
        return bits;
    }

    long bytes() {
        return block.bytes();
    }

    boolean shouldGrowAt(int size) {
        return size >= mask - mask / 4;
    }

    boolean isCrowdedAt(int size) {
        return size >= mask - mask / 8;
    }

    /** A large index has room to spare, so that it can grow while entries are being added. */
    boolean isFullAt(int size) {
        return bits <= SMALL_BITS ? shouldGrowAt(size) : size >= mask - mask / 16;
    }

    /** Reads a hash's slot. Done for many hashes before any is probed, it makes their cache misses overlap. */
    void prefetch(long hash) {
        prefetched += entry(home(hash));
    }

    int find(TextKey key, TextPages entries) {
        int tag = tag(key.hash());
        for (int slot = home(key.hash()); entry(slot) != 0; slot = (slot + 1) & mask) {
            int code = (entry(slot) & mask) - 1;
            if ((entry(slot) & ~mask) == tag && entries.holds(code, key)) {
                return code;
            }
        }
        return Dictionary.ABSENT;
    }

    void add(long hash, int code) {
        int slot = home(hash);
        while (entry(slot) != 0) {
            slot = (slot + 1) & mask;
        }
        MemoryUtil.putInt(address(slot), tag(hash) | (code + 1));
    }

    @Override
    public void close() {
        block.close();
    }

    private int home(long hash) {
        return (int) (hash >>> (Long.SIZE - bits));
    }

    private int tag(long hash) {
        return (int) hash & ~mask;
    }

    private int entry(int slot) {
        return MemoryUtil.getInt(address(slot));
    }

    private long address(int slot) {
        return block.address() + (long) slot * Integer.BYTES;
    }
}
