package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.value.Dictionary;
import org.jspecify.annotations.Nullable;

/** The first few short entries of a dictionary as strings, so that a column of few values is encoded without a lock or a copy. Immutable. */
final class FirstTexts {
    static final int CAPACITY = 128;

    private static final int MAX_LENGTH = 64;
    private static final int SLOT_BITS = 8;
    private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;

    private record Entry(String text, int code) {}

    private final @Nullable Entry[] slots = new Entry[1 << SLOT_BITS];

    private final int size;

    FirstTexts(ByteDictionary entries) {
        size = Math.min(CAPACITY, entries.size());
        for (int code = 0; code < size; code++) {
            if (entries.length(code) <= MAX_LENGTH) {
                add(entries.type().toText(entries.value(code)), code);
            }
        }
    }

    /** How many entries were looked at. */
    int size() {
        return size;
    }

    int find(String text) {
        for (int slot = home(text); ; slot = (slot + 1) & SLOT_MASK) {
            Entry entry = slots[slot];
            if (entry == null) {
                return Dictionary.ABSENT;
            }
            if (entry.text().equals(text)) {
                return entry.code();
            }
        }
    }

    private void add(String text, int code) {
        int slot = home(text);
        while (slots[slot] != null) {
            slot = (slot + 1) & SLOT_MASK;
        }
        slots[slot] = new Entry(text, code);
    }

    private static int home(String text) {
        return (text.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    }
}
