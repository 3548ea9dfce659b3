package dev.biengine.plugin.job;

import java.time.Instant;

/** Executions of one compiled query that all went the same way. They change only while in a {@link Backlog}. */
public final class Executions {
    private final Job first;
    private final long batch;
    private long count;
    private long totalNanos;
    private long maxNanos;
    private long bytesProcessed;
    private long lastStartMillis;

    Executions(Job first, long batch) {
        this.batch = batch;
        this.first = first;
        count(first);
    }

    /** Stands for all of them in its statement, user, mode, reasons, error and use of an earlier result. */
    public Job first() {
        return first;
    }

    public long count() {
        return count;
    }

    public long totalNanos() {
        return totalNanos;
    }

    public long maxNanos() {
        return maxNanos;
    }

    public long bytesProcessed() {
        return bytesProcessed;
    }

    public Instant lastStart() {
        return Instant.ofEpochMilli(lastStartMillis);
    }

    /** Allocates nothing. False if the job went another way, or these have left the backlog. */
    boolean tryAdd(Job job, long openBatch) {
        if (batch != openBatch || !job.wentLike(first)) {
            return false;
        }
        count(job);
        return true;
    }

    private void count(Job job) {
        count++;
        totalNanos += job.elapsedNanos();
        maxNanos = Math.max(maxNanos, job.elapsedNanos());
        bytesProcessed += job.bytesProcessed();
        lastStartMillis = job.start().toEpochMilli();
    }
}
