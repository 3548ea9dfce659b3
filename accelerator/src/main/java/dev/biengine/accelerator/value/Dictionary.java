package dev.biengine.accelerator.value;

import dev.biengine.accelerator.runtime.Cancellation;

/**
 * Distinct host values, numbered from zero. A dictionary only grows, so a code keeps its meaning. Thread-safe.
 *
 * <p>Entries are distinct by form: 'a' and 'A' are two entries even where the collation calls them equal.
 */
public interface Dictionary {
    int ABSENT = -1;

    ValueType type();

    int size();

    Object value(int code);

    /** The code of this very value, or {@link #ABSENT}. */
    int find(Object value);

    /** The entry of a TEXT dictionary as a string. */
    default String text(int code) {
        return type().toText(value(code));
    }

    /**
     * The entries {@code from} up to {@code to} of a TEXT dictionary, for a kernel that reads them all. The result may
     * end early, at a page boundary, but holds at least one entry.
     */
    default TextRun texts(int from, int to) {
        String text = text(from);
        return new TextRun(text, new int[] {0, text.length()});
    }

    /** Each code's place in the type's order, from zero and without gaps; equal values share one. Do not modify. */
    int[] ranks(Cancellation cancellation);

    /** About how much of the statement's heap {@link #ranks} takes while it runs. */
    default long bytesToRank() {
        return 0;
    }

    /** What the entries take outside the heap, and so about what their contents would on it. */
    default long bytesOutsideHeap() {
        return 0;
    }
}
