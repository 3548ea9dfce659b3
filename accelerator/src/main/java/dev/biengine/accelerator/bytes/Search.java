package dev.biengine.accelerator.bytes;

/**
 * One thread's search for the same bytes in string after string of an arena. It runs on past the end of each, and
 * remembers where it stopped, which spares the strings before that place their own searches.
 */
public final class Search {
    private final byte[] sought;
    private final int length;

    /** They do not start from {@code from} up to {@code until}, where they may. */
    private int from;

    private int until;
    private boolean startsThere;

    /** For the first {@code length} of some bytes that are padded for {@link Words}. */
    public Search(byte[] sought, int length) {
        this.sought = sought;
        this.length = length;
    }

    /** Call it whenever the arena has been cleared. */
    public void reset() {
        from = 0;
        until = 0;
        startsThere = false;
    }

    /** As {@link Words#indexOf}. */
    public int indexIn(Arena arena, int start, int end) {
        if (start < from || length == 0) {
            return Words.indexOf(arena.array(), start, end, sought, 0, length);
        }
        if (start > until || (!startsThere && end - length >= until)) {
            int found = Words.indexOf(arena.array(), start, arena.size(), sought, 0, length);
            from = start;
            startsThere = found != Words.NOT_FOUND;
            until = startsThere ? found : arena.size() - length + 1;
        }
        return startsThere && until <= end - length ? until : Words.NOT_FOUND;
    }
}
