package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.memory.Softly;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.TextRun;
import dev.biengine.accelerator.value.ValueType;
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary under the reservation, outside the heap. A value that is no text is stored as the text whose characters
 * are its bytes. It may be read only while the column that it belongs to is held.
 */
public final class CachedDictionary implements Dictionary, AutoCloseable {
    /** A prefix, and five lists of codes or ranks. */
    private static final int RANKING_BYTES_PER_ENTRY = Long.BYTES + 5 * Integer.BYTES;

    private static final int[] NO_RANKS = {};

    private final ValueType type;
    private final boolean isText;
    private final Reservation reservation;
    private final TextPages entries;
    private final Semaphore ranking = new Semaphore(1);
    private final HeapCharge rankCharge;
    private volatile @Nullable Softly<int[]> ranks;
    /** Weakly, so that it takes no heap once a load is over. */
    private volatile WeakReference<@Nullable FirstTexts> firstTexts = new WeakReference<>(null);

    public CachedDictionary(ValueType type, Reservation reservation) {
        this.type = type;
        this.isText = type.kind() == Kind.TEXT;
        this.reservation = reservation;
        this.entries = new TextPages(reservation);
        this.rankCharge = new HeapCharge(reservation);
    }

    /** Puts the codes of the first {@code count} values at {@code offset}, adding new ones and skipping nulls. */
    public void encode(@Nullable Object[] values, int count, long[] codes, int offset) {
        FirstTexts few = isText && size() <= FirstTexts.CAPACITY ? firstTexts() : null;
        @Nullable TextKey @Nullable [] unknown = null;
        for (int i = 0; i < count; i++) {
            Object value = values[i];
            if (value == null) {
                continue;
            }
            int code = few == null ? ABSENT : few.find(type.toText(value));
            codes[offset + i] = code;
            if (code == ABSENT) {
                if (unknown == null) {
                    unknown = new TextKey[count];
                }
                unknown[i] = keyOf(value);
            }
        }
        if (unknown != null) {
            entries.findOrAdd(unknown, codes, offset);
        }
    }

    /** Does, where it can be cancelled and others need not wait, the long work that {@link #encode} would soon have to. */
    public void growAhead(Cancellation cancellation) {
        entries.growAhead(cancellation);
    }

    @Override
    public ValueType type() {
        return type;
    }

    @Override
    public int size() {
        return entries.size();
    }

    @Override
    public Object value(int code) {
        return isText ? type.fromText(entries.text(code)) : type.fromBytes(entries.bytes(code));
    }

    @Override
    public String text(int code) {
        return entries.text(code);
    }

    @Override
    public TextRun texts(int from, int to) {
        return entries.texts(from, to);
    }

    @Override
    public int find(Object value) {
        return entries.find(keyOf(value));
    }

    @Override
    public int[] ranks(Cancellation cancellation) {
        Waiting.acquire(ranking, cancellation);
        try {
            int size = size();
            int[] known = knownRanks();
            if (known.length == size) {
                return known;
            }
            Cancellation step = cancellation.sparingly();
            IntBinaryOperator order = orderFor(known.length, size, step);
            int[] extended = RankExtension.extend(known, size, (left, right) -> {
                step.check();
                return order.applyAsInt(left, right);
            });
            keep(extended);
            return extended;
        } finally {
            ranking.release();
        }
    }

    @Override
    public long bytesToRank() {
        int size = size();
        return knownRanks().length == size ? 0 : (long) RANKING_BYTES_PER_ENTRY * size;
    }

    @Override
    public long bytesOutsideHeap() {
        return entries.bytes();
    }

    public long bytes() {
        return entries.bytes() + rankCharge.bytes();
    }

    @Override
    public void close() {
        forgetRanks();
        entries.close();
    }

    private FirstTexts firstTexts() {
        FirstTexts known = firstTexts.get();
        if (known == null || known.size() < size()) {
            known = new FirstTexts(entries);
            firstTexts = new WeakReference<>(known);
        }
        return known;
    }

    private TextKey keyOf(Object value) {
        return isText ? TextKey.of(type.toText(value)) : TextKey.ofBytes(type.toBytes(value));
    }

    /** The order of all codes, which is faster among those {@code from} up to {@code to}. */
    private IntBinaryOperator orderFor(int from, int to, Cancellation step) {
        if (type.isPlainText()) {
            return PrefixOrder.ofTexts(this, from, to, entries::compare, step);
        }
        return new PrefixOrder(
                from,
                to,
                code -> isText ? 0 : type.orderPrefix(value(code)),
                (left, right) -> type.compare(value(left), value(right)),
                step);
    }

    private int[] knownRanks() {
        Softly<int[]> kept = ranks;
        int[] known = kept == null ? null : kept.get();
        return known == null ? NO_RANKS : known;
    }

    private void keep(int[] extended) {
        try {
            rankCharge.resize((long) extended.length * Integer.BYTES);
        } catch (ReservationFullException e) {
            // The next statement ranks the new entries again.
            return;
        }
        replaceRanks(reservation.softly(extended, this::ranksWereDropped));
    }

    private void ranksWereDropped() {
        if (ranking.tryAcquire()) {
            try {
                forgetRanks();
            } finally {
                ranking.release();
            }
        }
    }

    private void forgetRanks() {
        replaceRanks(null);
        rankCharge.close();
    }

    private void replaceRanks(@Nullable Softly<int[]> next) {
        Softly<int[]> old = ranks;
        ranks = next;
        if (old != null) {
            old.close();
        }
    }
}
