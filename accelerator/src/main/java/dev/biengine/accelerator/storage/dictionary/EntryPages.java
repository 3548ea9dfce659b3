package dev.biengine.accelerator.storage.dictionary;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.storage.memory.Blocks;
import dev.biengine.accelerator.value.Dictionary;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Byte strings by number, in pages outside the heap. One thread at a time adds; any may read those that it knows of. */
final class EntryPages implements AutoCloseable {

    private static final int MAX_PAGE_BYTES = 256 * 1024;
    private static final int HINT_SHIFT = 8;

    private final Blocks blocks;
    private final int width;
    private final int minPageBytes;
    private volatile EntryPage[] pages = new EntryPage[0];

    /** For every 256th code, the number of its page. */
    private volatile int[] pageHints = new int[1];

    private volatile long bytes;

    EntryPages(int width, int minPageBytes, Blocks blocks) {
        this.minPageBytes = minPageBytes;
        this.width = width;
        this.blocks = blocks;
    }

    long bytes() {
        return bytes;
    }

    /** Adds the entry with the next code. */
    void add(int code, byte[] entry, int from, int to) {
        if (pages.length == 0 || !pages[pages.length - 1].tryAdd(entry, from, to)) {
            addPage(code, entry, from, to);
        }
        if (code % (1 << HINT_SHIFT) == 0) {
            int hint = code >>> HINT_SHIFT;
            int[] hints = hint < pageHints.length ? pageHints : Arrays.copyOf(pageHints, hint * 2);
            hints[hint] = pages.length - 1;
            pageHints = hints;
        }
    }

    EntryPage pageOf(int code) {
        int number = pageHints[code >>> HINT_SHIFT];
        EntryPage[] all = pages;
        while (all[number].endCode() <= code) {
            number++;
        }
        return all[number];
    }

    /** See {@link Dictionary#read}; the codes must lie below {@code size}. Consecutive ones are copied at once. */
    void read(long[] codes, boolean @Nullable [] nulls, int count, int size, Arena arena, long[] spans) {
        for (int row = 0, next; row < count; row = next) {
            next = row + 1;
            if (nulls == null || !nulls[row]) {
                int first = (int) Objects.checkIndex(codes[row], size);
                EntryPage page = pageOf(first);
                int limit = Math.min(count, row + Math.min(size, page.endCode()) - first);
                long distance = (long) first - row;
                while (next < limit && codes[next] == distance + next && (nulls == null || !nulls[next])) {
                    next++;
                }
                page.read(first, next - row, arena, spans, row);
            }
        }
    }

    @Override
    public void close() {
        for (EntryPage page : pages) {
            page.close();
        }
    }

    private void addPage(int code, byte[] entry, int from, int to) {
        // A small part of what there is, so that little of a dictionary is slack.
        int preferred = (int) Math.min(MAX_PAGE_BYTES, Math.max(minPageBytes, Long.highestOneBit(bytes / 32)));
        EntryPage page = new EntryPage(code, width, preferred, to - from, blocks);
        page.tryAdd(entry, from, to);
        EntryPage[] grown = Arrays.copyOf(pages, pages.length + 1);
        grown[pages.length] = page;
        pages = grown;
        long before = bytes;
        bytes = before + page.capacity();
    }
}
