package dev.biengine.plugin.job;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Finished queries that wait for another thread to find their shapes. A compiled statement that runs again only adds
 * to some numbers. Not thread-safe.
 */
final class Backlog {
    /** From here on, waiting would keep jobs alive through collections of the young heap. */
    private static final int DUE_ENTRIES = 2048;

    private static final int DUE_BYTES = 1 << 20;
    private static final int MAX_BYTES = 16 << 20;
    /** However little its ring is allowed, a short burst is counted. */
    private static final int MIN_BYTES = 16 << 10;

    private static final AtomicLong BATCHES = new AtomicLong();

    private List<Executions> entries = new ArrayList<>();
    private long batch = BATCHES.incrementAndGet();
    private long bytes;
    private boolean due;

    /** Returns whether the backlog has just grown long. A full one leaves the job out. */
    boolean add(Job job, int jobBytes, long allowedBytes) {
        long maxBytes = Math.min(MAX_BYTES, Math.max(MIN_BYTES, allowedBytes / 4 * 3));
        JobStatement statement = job.statement();
        Executions latest = statement.latestExecutions();
        if ((latest != null && latest.tryAdd(job, batch)) || bytes >= maxBytes) {
            return false;
        }
        Executions added = new Executions(job, batch);
        statement.setLatestExecutions(added);
        entries.add(added);
        bytes += jobBytes;
        boolean wasDue = due;
        due = entries.size() >= DUE_ENTRIES || bytes >= Math.min(DUE_BYTES, maxBytes / 4);
        return due && !wasDue;
    }

    long bytes() {
        return bytes;
    }

    List<Executions> take() {
        List<Executions> taken = entries;
        entries = new ArrayList<>();
        batch = BATCHES.incrementAndGet();
        bytes = 0;
        due = false;
        return taken;
    }
}
