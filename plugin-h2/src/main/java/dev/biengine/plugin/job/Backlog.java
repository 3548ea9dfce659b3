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

    private static final int MAX_ENTRIES = 65_536;
    private static final int MAX_CHARACTERS = 8 << 20;
    private static final AtomicLong BATCHES = new AtomicLong();

    private List<Executions> entries = new ArrayList<>();
    private long batch = BATCHES.incrementAndGet();
    private int characters;
    private boolean due;

    /** Returns whether the backlog has just grown long. A full one leaves the job out. */
    boolean add(Job job) {
        JobStatement statement = job.statement();
        Executions latest = statement.latestExecutions();
        if ((latest != null && latest.tryAdd(job, batch))
                || entries.size() >= MAX_ENTRIES
                || characters >= MAX_CHARACTERS) {
            return false;
        }
        Executions added = new Executions(job, batch);
        statement.setLatestExecutions(added);
        entries.add(added);
        characters += statement.text().length();
        boolean wasDue = due;
        due = entries.size() >= DUE_ENTRIES || characters >= MAX_CHARACTERS / 8;
        return due && !wasDue;
    }

    List<Executions> take() {
        List<Executions> taken = entries;
        entries = new ArrayList<>();
        batch = BATCHES.incrementAndGet();
        characters = 0;
        due = false;
        return taken;
    }
}
