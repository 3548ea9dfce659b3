package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.memory.Block;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Shared;
import dev.biengine.accelerator.value.Dictionary;
import org.apache.arrow.memory.util.MemoryUtil;
import org.jspecify.annotations.Nullable;

/**
 * A hash table from entries to codes, in four bytes a slot. A code needs no more bits than the number of slots does, and
 * the others hold a part of the hash, so that a probe seldom reads another entry. One thread at a time adds.
 */
final class EntryIndex extends Shared {
    private static final int MIN_BITS = 4;
    private static final int MAX_BITS = 30;
    private static final int SMALL_BITS = 14;
    private static final int HASHED_AT_ONCE = 256;
    private static final int HASHED_BYTES = 64 << 10;

    private final EntryPages entries;
    private final Block block;
    private final int bits;
    private final int mask;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the reads.
    private int prefetched;

    /** An empty one that need not grow at this size. */
    EntryIndex(int size, EntryPages entries, Blocks blocks) {
        bits = Math.max(MIN_BITS, Long.SIZE - Long.numberOfLeadingZeros((size + 2L) * 4 / 3));
        if (bits > MAX_BITS) {
            throw new ReservationFullException();
        }
        this.entries = entries;
        block = blocks.allocate((long) Integer.BYTES << bits);
        mask = (1 << bits) - 1;
        MemoryUtil.setMemory(block.address(), block.bytes(), (byte) 0);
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

    /** Reads the slots of hashes before any is probed, which makes their cache misses overlap. */
    void prefetch(long[] hashes, int count) {
        int sum = 0;
        for (int i = 0; bits > SMALL_BITS && i < count; i++) {
            sum += entry(home(hashes[i]));
        }
        if (sum == 1) {
            prefetched = sum;
        }
    }

    /** Ignores the codes from {@code size} on, which another thread may be adding. */
    int find(long hash, byte[] bytes, long span, int size) {
        int tag = tag(hash);
        for (int slot = home(hash), entry = entry(slot); entry != 0; slot = (slot + 1) & mask, entry = entry(slot)) {
            int code = (entry & mask) - 1;
            if ((entry & ~mask) == tag
                    && code < size
                    && entries.pageOf(code).holds(code, bytes, Arena.start(span), Arena.end(span))) {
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

    /** Adds the entries {@code from} up to {@code to}. */
    void addAll(int from, int to, Cancellation cancellation) {
        Arena arena = new Arena(bytes -> {});
        long[] hashes = new long[Math.min(HASHED_AT_ONCE, to - from)];
        for (int code = from; code < to; ) {
            cancellation.check();
            EntryPage page = entries.pageOf(code);
            int most = Math.max(1, Math.min(HASHED_AT_ONCE, HASHED_BYTES / (page.length(code) + 1)));
            int count = Math.min(most, Math.min(to, page.endCode()) - code);
            arena.clear();
            page.read(code, count, arena, hashes, 0);
            hash(arena, hashes, null, count, hashes);
            prefetch(hashes, count);
            for (int i = 0; i < count; i++) {
                add(hashes[i], code++);
            }
        }
    }

    static void hash(Arena arena, long[] spans, boolean @Nullable [] nulls, int count, long[] hashes) {
        byte[] bytes = arena.array();
        for (int i = 0; i < count; i++) {
            hashes[i] = nulls != null && nulls[i] ? 0 : Words.hash(bytes, Arena.start(spans[i]), Arena.end(spans[i]));
        }
    }

    @Override
    protected void free() {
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
