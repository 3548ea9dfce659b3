package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.value.Dictionary;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A dictionary under the reservation. It may be read only while the column that it belongs to is held. */
public abstract sealed class CachedDictionary implements Dictionary, AutoCloseable
        permits TextDictionary, ObjectDictionary {
    private final ValueType type;
    private final ReentrantLock rankLock = new ReentrantLock();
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

    @Override
    public final ValueType type() {
        return type;
    }

    @Override
    public final int[] ranks() {
        rankLock.lock();
        try {
            int size = size();
            if (ranks.length == size) {
                return ranks;
            }
            int[] extended = RankExtension.extend(ranks, size, this::compare);
            if (tryCharge(size)) {
                ranks = extended;
            }
            return extended;
        } finally {
            rankLock.unlock();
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

    int compare(int left, int right) {
        return type.compare(value(left), value(right));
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
