package dev.biengine.accelerator.storage.dictionary;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Scratch;
import dev.biengine.accelerator.storage.memory.Shared;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.ValueType;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary whose entries are bytes outside the heap. It may be read only while it is held. Adding takes this object's
 * lock. Its index can be dropped, and is built again by whoever next needs it.
 */
public sealed class ByteDictionary extends Shared implements Dictionary permits CachedDictionary {
    private static final int MIN_ENTRIES_TO_BE_LARGE = 1 << 16;

    /** An entry is found faster among few pages. */
    private static final int STATEMENT_PAGE_BYTES = 16 << 10;

    private final ValueType type;
    private final Layout layout;
    private final Blocks blocks;
    private final EntryPages entries;
    private final Semaphore growing = new Semaphore(1);
    private volatile @Nullable EntryIndex index;
    private volatile int size;
    private volatile long offered;

    ByteDictionary(ValueType type, Layout layout, int minPageBytes, Blocks blocks) {
        this.type = type;
        this.layout = layout;
        this.blocks = blocks;
        entries = new EntryPages(layout.width(), minPageBytes, blocks);
    }

    /** An empty one for values that a statement computes, which lasts as long as the memory. */
    public static ByteDictionary of(ValueType type, Layout layout, QueryMemory memory) {
        return memory.hold(new ByteDictionary(type, layout, STATEMENT_PAGE_BYTES, Scratch.reservingFrom(memory)));
    }

    @Override
    public final ValueType type() {
        return type;
    }

    @Override
    public final Layout layout() {
        return layout;
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final Object value(int code) {
        byte[] bytes = entries.pageOf(Objects.checkIndex(code, size)).bytes(code);
        return layout.fromBytes(bytes, 0, bytes.length);
    }

    @Override
    public final void read(long[] codes, boolean @Nullable [] nulls, int count, Arena arena, long[] spans) {
        entries.read(codes, nulls, count, size, arena, spans);
    }

    @Override
    public final int compare(int left, int right) {
        return layout.isOrdered()
                ? entries.pageOf(left).compare(left, entries.pageOf(right), right)
                : Dictionary.super.compare(left, right);
    }

    @Override
    public final boolean seldomRepeats() {
        return seldomRepeat(size, offered);
    }

    /** Whether so many distinct values among so many do. */
    public static boolean seldomRepeat(double distinct, long all) {
        return distinct >= MIN_ENTRIES_TO_BE_LARGE && 2 * distinct > (double) all;
    }

    @Override
    public final int find(Object value) {
        Arena arena = new Arena(bytes -> {});
        long[] code = new long[1];
        try {
            find(arena, new long[] {arena.add(layout.toBytes(value))}, null, 1, code);
        } catch (ArithmeticException notOfThisLayout) {
            return ABSENT;
        }
        return (int) code[0];
    }

    /** Gives the code of each string, or {@link #ABSENT}. Skips the rows in {@code nulls}. Threads do not wait for each other. */
    public final void find(Arena arena, long[] spans, boolean @Nullable [] nulls, int count, long[] codes) {
        int known = size;
        EntryIndex.hash(arena, spans, nulls, count, codes);
        try (EntryIndex held = heldIndex()) {
            held.prefetch(codes, count);
            for (int i = 0; i < count; i++) {
                codes[i] = nulls != null && nulls[i] ? ABSENT : held.find(codes[i], arena.array(), spans[i], known);
            }
        }
    }

    /** As {@link #find(Arena, long[], boolean[], int, long[])}, but adds what is absent. */
    public final void findOrAdd(Arena arena, long[] spans, boolean @Nullable [] nulls, int count, long[] codes) {
        EntryIndex.hash(arena, spans, nulls, count, codes);
        synchronized (this) {
            int next = size;
            long present = offered;
            try {
                EntryIndex known = index;
                EntryIndex current = known != null ? known : indexFor(next);
                current.prefetch(codes, count);
                for (int i = 0; i < count; i++) {
                    if (nulls == null || !nulls[i]) {
                        present++;
                        long hash = codes[i];
                        codes[i] = current.find(hash, arena.array(), spans[i], next);
                        if (codes[i] == ABSENT) {
                            // Allocates before anything changes, so that a lack of memory leaves the dictionary whole.
                            current = indexFor(next);
                            entries.add(next, arena.array(), Arena.start(spans[i]), Arena.end(spans[i]));
                            current.add(hash, next);
                            codes[i] = next++;
                        }
                    }
                }
            } finally {
                size = next;
                offered = present;
            }
        }
    }

    /**
     * Does, where it can be cancelled and others need not wait, the long work that adding would soon have to. One thread
     * fills the larger index, while the others go on adding to the old one until it is crowded.
     */
    public final void growAhead(Cancellation cancellation) {
        EntryIndex old = index;
        if (old == null ? size == 0 : !old.shouldGrowAt(size)) {
            return;
        }
        if (old == null || old.isCrowdedAt(size)) {
            Waiting.acquire(growing, cancellation);
        } else if (!growing.tryAcquire()) {
            return;
        }
        try {
            if (Objects.equals(old, index)) {
                replaceIndex(old, size, cancellation);
            }
        } finally {
            growing.release();
        }
    }

    public long bytes() {
        EntryIndex current = index;
        return entries.bytes() + (current == null ? 0 : current.bytes());
    }

    final int length(int code) {
        return entries.pageOf(code).length(code);
    }

    /** Returns whether there was one. */
    final synchronized boolean dropIndex() {
        EntryIndex old = index;
        index = null;
        if (old != null) {
            old.close();
        }
        return old != null;
    }

    @Override
    protected void free() {
        size = 0;
        entries.close();
        EntryIndex current = index;
        if (current != null) {
            current.close();
        }
    }

    private EntryIndex heldIndex() {
        EntryIndex current = index;
        if (current != null && current.tryRetain()) {
            return current;
        }
        synchronized (this) {
            try {
                current = indexFor(size);
            } catch (ReservationFullException e) {
                throw DeclinedException.tooLarge("The reservation has no room for the index of a dictionary");
            }
            current.retain();
            return current;
        }
    }

    /** An index of so many entries, with room for one more. The caller has the lock. */
    private EntryIndex indexFor(int count) {
        EntryIndex current = index;
        if (current == null || current.isFullAt(count)) {
            replaceIndex(current, count, Cancellation.NEVER);
            return requireNonNull(index);
        }
        return current;
    }

    /** Takes the lock only for the entries after the first {@code known}. */
    private void replaceIndex(@Nullable EntryIndex old, int known, Cancellation cancellation) {
        EntryIndex grown = new EntryIndex(known, entries, blocks);
        EntryIndex unused = grown;
        try {
            grown.addAll(0, known, cancellation);
            synchronized (this) {
                if (Objects.equals(old, index) && !grown.isFullAt(size)) {
                    grown.addAll(known, Math.max(known, size), cancellation);
                    index = grown;
                    unused = old;
                }
            }
        } finally {
            if (unused != null) {
                unused.close();
            }
        }
    }
}
