package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.value.ValueType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Host values that are neither text nor fit in a long, kept on the heap as they are. */
final class ObjectDictionary extends CachedDictionary {
    /** A map entry, its boxed code, and a slot in each of two arrays that are half full. */
    private static final int ENTRY_BYTES = 64;

    private final ToIntFunction<Object> heapBytes;
    private final HeapCharge charge;
    private volatile Map<Object, Integer> codes = new HashMap<>();
    private volatile Object[] entries = new Object[1];
    private volatile int size;

    ObjectDictionary(ValueType type, ToIntFunction<Object> heapBytes, Reservation reservation) {
        super(type, reservation);
        this.heapBytes = heapBytes;
        this.charge = new HeapCharge(reservation);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Object value(int code) {
        return entries[Objects.checkIndex(code, size)];
    }

    @Override
    public synchronized int find(Object value) {
        return codes.getOrDefault(value, ABSENT);
    }

    @Override
    public synchronized void encode(@Nullable Object[] values, int count, long[] out, int offset) {
        for (int i = 0; i < count; i++) {
            Object value = values[i];
            if (value != null) {
                out[offset + i] = codes.computeIfAbsent(value, this::add);
            }
        }
    }

    @Override
    long entryBytes() {
        return charge.bytes();
    }

    @Override
    void freeEntries() {
        size = 0;
        codes = Map.of();
        entries = new Object[0];
        charge.close();
    }

    private int add(Object value) {
        charge.resize(charge.bytes() + ENTRY_BYTES + heapBytes.applyAsInt(value));
        int code = size;
        Object[] grown = code < entries.length ? entries : Arrays.copyOf(entries, code * 2);
        grown[code] = value;
        entries = grown;
        size = code + 1;
        return code;
    }
}
