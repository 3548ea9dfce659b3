package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.Layout;
import dev.biengine.accelerator.value.ValueType;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A dictionary under the reservation, with what statements have derived from its entries. */
public final class CachedDictionary extends ByteDictionary {
    /** An index that had to be built again so often is in use. */
    private static final int MAX_INDEX_DROPS = 3;

    private static final int MIN_PAGE_BYTES = 256;
    private static final AtomicLong IDENTITIES = new AtomicLong();

    private final long identity = IDENTITIES.incrementAndGet();
    private final Reservation reservation;
    private final DerivedTables derived;
    private final AtomicInteger indexDrops = new AtomicInteger();

    /** Weakly, so that it takes no heap once a load is over. */
    private volatile WeakReference<@Nullable FirstTexts> firstTexts = new WeakReference<>(null);

    public CachedDictionary(ValueType type, Layout layout, Reservation reservation) {
        this(type, layout, reservation, reservation);
    }

    CachedDictionary(ValueType type, Layout layout, Blocks blocks, Reservation reservation) {
        super(type, layout, MIN_PAGE_BYTES, blocks);
        this.reservation = reservation;
        derived = new DerivedTables(reservation);
    }

    /** A number that no other dictionary has. */
    public long identity() {
        return identity;
    }

    public DerivedTables derived() {
        return derived;
    }

    /**
     * Puts the codes of the first {@code count} values at {@code offset}, adding new ones and skipping nulls.
     *
     * @throws ArithmeticException if the layout does not hold one of them
     */
    public void encode(@Nullable Object[] values, int count, long[] codes, int offset) {
        FirstTexts few = type().kind() == Kind.TEXT && size() <= FirstTexts.CAPACITY ? firstTexts() : null;
        byte[] @Nullable [] unknown = null;
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            Object value = values[i];
            if (value != null) {
                codes[offset + i] = few == null ? ABSENT : few.find(type().toText(value));
                if (codes[offset + i] == ABSENT) {
                    unknown = unknown == null ? new byte[count][] : unknown;
                    unknown[i] = layout().toBytes(value);
                    bytes += unknown[i].length;
                }
            }
        }
        if (unknown != null) {
            encode(unknown, bytes, codes, offset);
        }
    }

    /** Frees the index of values that seldom repeat, which most queries do without, unless it has proved to be in use. */
    public synchronized void rest() {
        if (indexDrops.get() < MAX_INDEX_DROPS && seldomRepeats() && dropIndex()) {
            indexDrops.incrementAndGet();
        }
    }

    /** From now on, encoding values that are entries already takes no memory. */
    public void keepIndex(Cancellation cancellation) {
        boolean dropped;
        synchronized (this) {
            dropped = indexDrops.getAndSet(MAX_INDEX_DROPS) > 0;
        }
        if (dropped) {
            growAhead(cancellation);
        }
    }

    @Override
    public long bytes() {
        return super.bytes() + derived.bytes();
    }

    @Override
    protected void free() {
        derived.close();
        reservation.spares().forEach(spare -> spare.forget(new DerivedTables.Into(identity)));
        super.free();
    }

    private void encode(byte[][] strings, long bytes, long[] codes, int offset) {
        Arena arena = new Arena(more -> {});
        arena.room(bytes);
        long[] spans = new long[strings.length];
        boolean[] skipped = new boolean[strings.length];
        for (int i = 0; i < strings.length; i++) {
            skipped[i] = strings[i] == null;
            spans[i] = skipped[i] ? 0 : arena.add(strings[i]);
        }
        long[] found = new long[strings.length];
        findOrAdd(arena, spans, skipped, strings.length, found);
        for (int i = 0; i < strings.length; i++) {
            codes[offset + i] = skipped[i] ? codes[offset + i] : found[i];
        }
    }

    private FirstTexts firstTexts() {
        FirstTexts known = firstTexts.get();
        if (known == null || known.size() < size()) {
            known = new FirstTexts(this);
            firstTexts = new WeakReference<>(known);
        }
        return known;
    }
}
