package dev.biengine.accelerator.storage.dictionary;

import static dev.biengine.accelerator.value.Dictionary.ABSENT;
import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.value.TextRun;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Strings in pages outside the heap. Entries are read without a lock; adding and finding take this object's. */
final class TextPages implements AutoCloseable {
    private static final int MIN_PAGE_BYTES = 256;
    private static final int MAX_PAGE_BYTES = 256 * 1024;
    private static final int MIN_INDEX_BITS = 4;
    private static final int HINT_SHIFT = 8;
    private static final int REHASH_BATCH = 256;

    private final Reservation reservation;

    private final Semaphore growing = new Semaphore(1);

    private volatile TextPage[] pages = new TextPage[0];
    /** For every 256th code, the number of its page. */
    private volatile int[] pageHints = new int[1];

    private volatile @Nullable TextIndex index;
    private volatile long pageBytes;
    private volatile int size;

    TextPages(Reservation reservation) {
        this.reservation = reservation;
    }

    int size() {
        return size;
    }

    /** Those of an entry that was added as bytes. */
    byte[] bytes(int code) {
        return pageOf(Objects.checkIndex(code, size)).bytes(code, code + 1);
    }

    String text(int code) {
        return pageOf(Objects.checkIndex(code, size)).text(code);
    }

    TextRun texts(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        TextPage page = pageOf(from);
        return page.texts(from, Math.min(to, page.endCode()));
    }

    synchronized int find(TextKey key) {
        return findKey(key);
    }

    /** In bytes. */
    int length(int code) {
        return pageOf(code).length(code);
    }

    /** One thread fills the larger index, while the others go on adding to the old one until it is crowded. */
    void growAhead(Cancellation cancellation) {
        TextIndex old = index;
        if (old == null || !old.shouldGrowAt(size)) {
            return;
        }
        if (old.isCrowdedAt(size)) {
            Waiting.acquire(growing, cancellation);
        } else if (!growing.tryAcquire()) {
            return;
        }
        try {
            if (old.equals(index)) {
                replaceIndex(old, size, cancellation);
            }
        } finally {
            growing.release();
        }
    }

    boolean holds(int code, TextKey key) {
        return pageOf(code).holds(code, key);
    }

    /** Orders two entries as {@link String#compareTo} does. */
    int compare(int left, int right) {
        return pageOf(left).compare(left, pageOf(right), right);
    }

    long bytes() {
        TextIndex current = index;
        return pageBytes + (current == null ? 0 : current.bytes());
    }

    @Override
    public void close() {
        size = 0;
        for (TextPage page : pages) {
            page.close();
        }
        TextIndex current = index;
        if (current != null) {
            current.close();
        }
    }

    /** Puts the codes of the keys that are not null at {@code offset}. */
    synchronized void findOrAdd(@Nullable TextKey[] keys, long[] codes, int offset) {
        TextIndex current = index;
        int next = size;
        for (TextKey key : keys) {
            if (key != null && current != null) {
                current.prefetch(key.hash());
            }
        }
        try {
            for (int i = 0; i < keys.length; i++) {
                TextKey key = keys[i];
                if (key != null) {
                    int code = findKey(key);
                    if (code == ABSENT) {
                        add(key, next);
                        code = next++;
                    }
                    codes[offset + i] = code;
                }
            }
        } finally {
            size = next;
        }
    }

    private int findKey(TextKey key) {
        TextIndex current = index;
        return current == null ? ABSENT : current.find(key, this);
    }

    /** Allocates before it changes anything, so that a full reservation leaves the dictionary whole. */
    private void add(TextKey key, int code) {
        TextIndex current = index;
        if (current == null || current.isFullAt(code)) {
            replaceIndex(current, code, Cancellation.NEVER);
            current = requireNonNull(index);
        }
        if (pages.length == 0 || !pages[pages.length - 1].tryAdd(key)) {
            addPage(code, key);
        }
        if (code % (1 << HINT_SHIFT) == 0) {
            int hint = code >>> HINT_SHIFT;
            int[] hints = hint < pageHints.length ? pageHints : Arrays.copyOf(pageHints, hint * 2);
            hints[hint] = pages.length - 1;
            pageHints = hints;
        }
        current.add(key.hash(), code);
    }

    private void addPage(int code, TextKey key) {
        // A quarter of what there is, so that little of a small dictionary is slack.
        int preferred = (int) Math.min(MAX_PAGE_BYTES, Math.max(MIN_PAGE_BYTES, Long.highestOneBit(pageBytes / 4)));
        TextPage page = new TextPage(code, preferred, key, reservation);
        page.tryAdd(key);
        TextPage[] grown = Arrays.copyOf(pages, pages.length + 1);
        grown[pages.length] = page;
        pages = grown;
        long before = pageBytes;
        pageBytes = before + page.capacity();
    }

    /** Takes the lock only for the entries after the first {@code known}. */
    private void replaceIndex(@Nullable TextIndex old, int known, Cancellation cancellation) {
        TextIndex grown = new TextIndex(old == null ? MIN_INDEX_BITS : old.bits() + 1, reservation);
        TextIndex unused = grown;
        try {
            rehash(0, known, grown, cancellation);
            synchronized (this) {
                if (Objects.equals(old, index)) {
                    rehash(known, size, grown, cancellation);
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

    private void rehash(int from, int to, TextIndex target, Cancellation cancellation) {
        long[] hashes = new long[REHASH_BATCH];
        int code = from;
        while (code < to) {
            cancellation.check();
            TextPage page = pageOf(code);
            int count = Math.min(REHASH_BATCH, Math.min(to, page.endCode()) - code);
            page.hashes(code, count, hashes);
            for (int i = 0; i < count; i++) {
                target.prefetch(hashes[i]);
            }
            for (int i = 0; i < count; i++) {
                target.add(hashes[i], code++);
            }
        }
    }

    private TextPage pageOf(int code) {
        TextPage[] all = pages;
        int number = pageHints[code >>> HINT_SHIFT];
        while (all[number].endCode() <= code) {
            number++;
        }
        return all[number];
    }
}
