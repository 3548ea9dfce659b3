package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.concurrent.Semaphore;
import java.util.function.IntBinaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A dictionary under the reservation. It may be read only while the column that it belongs to is held. */
public abstract sealed class CachedDictionary implements Dictionary, AutoCloseable
        permits TextDictionary, ObjectDictionary {
    private final ValueType type;
    private final Semaphore ranking = new Semaphore(1);
    private final HeapCharge rankCharge;
    private volatile int[] ranks = new int[0];

    CachedDictionary(ValueType type, Reservation reservation) {
        this.type = type;
        this.rankCharge = new HeapCharge(reservation);
    }

    public static CachedDictionary create(ValueType type, ToIntFunction<Object> heapBytes, Reservation reservation) {
        return type.kind() == Kind.TEXT
                ? new TextDictionary(type, reservation)
                : new ObjectDictionary(type, heapBytes, reservation);
    }

    /** Puts the codes of the first {@code count} values at {@code offset}, adding new ones and skipping nulls. */
    public abstract void encode(@Nullable Object[] values, int count, long[] codes, int offset);

    /** Does, where it can be cancelled and others need not wait, the long work that {@link #encode} would soon have to. */
    public void growAhead(Cancellation cancellation) {}

    @Override
    public final ValueType type() {
        return type;
    }

    @Override
    public final int[] ranks(Cancellation cancellation) {
        Waiting.acquire(ranking, cancellation);
        try {
            int size = size();
            if (ranks.length == size) {
                return ranks;
            }
            Cancellation step = cancellation.sparingly();
            IntBinaryOperator order = orderFor(ranks.length, size, step);
            int[] extended = RankExtension.extend(ranks, size, (left, right) -> {
                step.check();
                return order.applyAsInt(left, right);
            });
            if (tryCharge(size)) {
                ranks = extended;
            }
            return extended;
        } finally {
            ranking.release();
        }
    }

    public final long bytes() {
        return entryBytes() + rankCharge.bytes();
    }

    @Override
    public final void close() {
        ranks = new int[0];
        rankCharge.close();
        freeEntries();
    }

    /** The order of all codes, which may be faster among those {@code from} up to {@code to}. */
    IntBinaryOperator orderFor(int from, int to, Cancellation step) {
        return (left, right) -> type.compare(value(left), value(right));
    }

    abstract long entryBytes();

    abstract void freeEntries();

    private boolean tryCharge(int rankCount) {
        try {
            rankCharge.resize((long) rankCount * Integer.BYTES);
            return true;
        } catch (ReservationFullException e) {
            return false;
        }
    }
}
