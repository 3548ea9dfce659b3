package dev.biengine.accelerator.value;

import dev.biengine.accelerator.bytes.Arena;
import org.jspecify.annotations.Nullable;

/**
 * Distinct host values, numbered from zero. A dictionary only grows, so a code keeps its meaning. Thread-safe.
 *
 * <p>Entries are distinct by form: 'a' and 'A' are two entries even where the collation calls them equal.
 */
public interface Dictionary {
    int ABSENT = -1;

    ValueType type();

    /** That of the bytes that {@link #read} gives. */
    Layout layout();

    int size();

    Object value(int code);

    /** The code of this very value, or {@link #ABSENT}. */
    int find(Object value);

    /** Adds the bytes of the entries to an arena, and gives their spans. Skips the rows in {@code nulls}. */
    void read(long[] codes, boolean @Nullable [] nulls, int count, Arena arena, long[] spans);

    /** Orders two entries as ORDER BY does. */
    default int compare(int left, int right) {
        return type().compare(value(left), value(right));
    }

    /** Whether it is large, and has an entry for most of its rows. Then bytes serve better than codes. */
    default boolean seldomRepeats() {
        return false;
    }
}
