package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Words;

/** Changes the case of the ASCII letters in all of a batch's texts at once, on one thread. */
final class AsciiCase {
    private static final long LOW_BITS = ~Words.HIGH_BITS;
    private static final int LETTERS = 26;

    /** Texts that fill less of the bytes from their first to their last are changed one by one. */
    private static final int MAX_SPREAD = 3;

    private final long fromFirst;
    private final long afterLast;

    /** What turns a text's span into that of its copy; zero if there are no copies. */
    private long shift;

    /** Changes this letter and the 25 after it. */
    AsciiCase(char first) {
        fromFirst = Words.ONES * (0x80 - first);
        afterLast = Words.ONES * (0x80 - first - LETTERS);
    }

    void startBatch(Arena arena, long[] spans, boolean[] skipped, int count) {
        int from = Integer.MAX_VALUE;
        int to = 0;
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            if (!skipped[i]) {
                from = Math.min(from, Arena.start(spans[i]));
                to = Math.max(to, Arena.end(spans[i]));
                bytes += Arena.length(spans[i]);
            }
        }
        shift = from < to && to - from <= MAX_SPREAD * bytes ? copy(arena, from, to) - Arena.span(from, to) : 0;
    }

    /** Negative if the text is not ASCII. */
    long of(Arena arena, long text) {
        if (!arena.isAscii(Arena.start(text), Arena.end(text))) {
            return -1;
        }
        return shift != 0 ? text + shift : copy(arena, Arena.start(text), Arena.end(text));
    }

    private long copy(Arena arena, int from, int to) {
        byte[] bytes = arena.room(to - from);
        int distance = arena.size() - from;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.get(bytes, at);
            long low = word & LOW_BITS;
            Words.put(
                    bytes,
                    at + distance,
                    word ^ (((low + fromFirst) & ~(low + afterLast) & ~word & Words.HIGH_BITS) >>> 2));
        }
        return arena.commit(to + distance);
    }
}
