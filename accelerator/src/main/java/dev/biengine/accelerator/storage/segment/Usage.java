package dev.biengine.accelerator.storage.segment;

/** When something was used, on a clock that counts the cache's reads. Racy, since it only guides eviction. */
public final class Usage {
    private static final long UNKNOWN_GAP = Long.MAX_VALUE / 2;

    /** A time that counts as no use. */
    public static final long NEVER = 0;

    private long last = NEVER;
    private long gap = UNKNOWN_GAP;

    public void record(long now) {
        if (now > last) {
            gap = last == NEVER ? UNKNOWN_GAP : now - last;
            last = now;
        }
    }

    public void copy(Usage other) {
        last = other.last;
        gap = other.gap;
    }

    public long last() {
        return last;
    }

    /**
     * Whether this should leave the cache for something that has just been used: it was used only once, is overdue, or is
     * needed much less often. Otherwise things that take turns would only push each other out.
     */
    public boolean givesWayTo(Usage newcomer) {
        long now = newcomer.last;
        return last < now
                && (gap == UNKNOWN_GAP || (now - last) / 2 > gap || expectedWait(now) / 2 > newcomer.expectedWait(now));
    }

    /**
     * How long the wait for the next use is likely to be: as long as the last one, or as this one is already. What was
     * used only once is not expected back, so a scan is evicted before anything that has proved useful.
     */
    public long expectedWait(long now) {
        return gap == UNKNOWN_GAP ? gap + now - last : Math.max(gap, now - last);
    }
}
