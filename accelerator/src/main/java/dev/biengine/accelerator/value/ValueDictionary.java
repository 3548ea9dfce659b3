package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary of values that one statement computed, which may continue another dictionary's first entries. One thread
 * fills it; after that any may read it.
 */
public final class ValueDictionary implements Dictionary {
    private final ValueType type;
    private final @Nullable Dictionary base;
    private final int baseSize;
    private final List<Object> values = new ArrayList<>();
    private final Map<Object, Integer> codes = new HashMap<>();

    public ValueDictionary(ValueType type) {
        this(type, null, 0);
    }

    /** Starts with the first {@code baseSize} entries of {@code base}, under the same codes. */
    public ValueDictionary(ValueType type, @Nullable Dictionary base, int baseSize) {
        this.type = type;
        this.base = base;
        this.baseSize = baseSize;
    }

    /** Returns the value's code, which is a new one if it had none. */
    public int add(Object value) {
        int inBase = findInBase(value);
        if (inBase != ABSENT) {
            return inBase;
        }
        Integer known = codes.putIfAbsent(identity(value), size());
        if (known != null) {
            return known;
        }
        values.add(value);
        return size() - 1;
    }

    @Override
    public ValueType type() {
        return type;
    }

    @Override
    public int size() {
        return baseSize + values.size();
    }

    @Override
    public Object value(int code) {
        return base != null && code < baseSize ? base.value(code) : values.get(code - baseSize);
    }

    @Override
    public int find(Object value) {
        int inBase = findInBase(value);
        return inBase != ABSENT ? inBase : codes.getOrDefault(identity(value), ABSENT);
    }

    @Override
    public Layout layout() {
        return type.layout();
    }

    @Override
    public void read(long[] wanted, boolean @Nullable [] nulls, int count, Arena arena, long[] spans) {
        Layout layout = layout();
        int firstOwn = base != null && base.layout().equals(layout) ? baseSize : 0;
        boolean[] notInBase = new boolean[count];
        long previous = ABSENT;
        long span = 0;
        for (int i = 0; i < count; i++) {
            boolean isNull = nulls != null && nulls[i];
            notInBase[i] = isNull || wanted[i] >= firstOwn;
            if (!isNull && notInBase[i]) {
                span = wanted[i] == previous ? span : arena.add(layout.toBytes(value((int) wanted[i])));
                previous = wanted[i];
                spans[i] = span;
            }
        }
        if (base != null && firstOwn > 0) {
            base.read(wanted, notInBase, count, arena, spans);
        }
    }

    private int findInBase(Object value) {
        int code = base == null ? ABSENT : base.find(value);
        return code < baseSize ? code : ABSENT;
    }

    private Object identity(Object value) {
        return type.kind() == Kind.TEXT ? type.toText(value) : value;
    }
}
