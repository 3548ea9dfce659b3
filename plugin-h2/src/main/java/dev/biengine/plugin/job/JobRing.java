package dev.biengine.plugin.job;

import dev.biengine.accelerator.memory.Allowance;
import dev.biengine.accelerator.memory.MemoryGovernor;
import java.util.ArrayDeque;
import java.util.List;

/** The latest jobs of one kind, as many as its own bounds and the governor allow, but always the last. Thread-safe. */
final class JobRing implements AutoCloseable {
    private static final int MIN_CAPACITY = 16;

    private final int maxJobs;
    private final long maxBytes;
    private final Allowance allowance;
    private final ArrayDeque<Job> jobs = new ArrayDeque<>();
    /** Here, so that a job takes one lock. */
    private final Backlog backlog = new Backlog();
    /** Each job's bytes, in a circle. Asking the oldest job itself would miss the CPU's cache three times. */
    private int[] sizes = new int[MIN_CAPACITY];

    private int oldest;
    private long bytes;

    JobRing(int maxJobs, int maxCharacters, MemoryGovernor governor) {
        this.maxJobs = maxJobs;
        this.maxBytes = (long) Job.OWN_BYTES * maxJobs + (long) Job.BYTES_PER_CHARACTER * maxCharacters;
        allowance = new Allowance(governor, this::trim);
    }

    /** Returns whether the backlog has just grown long. */
    boolean add(Job job) {
        int size = job.heapBytes();
        boolean due;
        long used;
        synchronized (this) {
            if (jobs.size() == sizes.length) {
                growCircle();
            }
            sizes[(oldest + jobs.size()) & (sizes.length - 1)] = size;
            jobs.addLast(job);
            bytes += size;
            dropOldest(maxBytes);
            due = job.isQuery() && backlog.add(job, size, allowance.bytes());
            used = usedBytes();
        }
        allowance.fit(used);
        return due;
    }

    synchronized List<Executions> takeBacklog() {
        return backlog.take();
    }

    synchronized void copyTo(List<Job> target) {
        target.addAll(jobs);
    }

    @Override
    public void close() {
        allowance.close();
    }

    /** The backlog's jobs may have left the ring. */
    private long usedBytes() {
        return bytes + backlog.bytes();
    }

    private synchronized void trim() {
        dropOldest(allowance.bytes() - backlog.bytes());
    }

    private void dropOldest(long toBytes) {
        while (jobs.size() > maxJobs || (bytes > toBytes && jobs.size() > 1)) {
            jobs.removeFirst();
            bytes -= sizes[oldest];
            oldest = (oldest + 1) & (sizes.length - 1);
        }
    }

    private void growCircle() {
        int[] larger = new int[2 * sizes.length];
        System.arraycopy(sizes, oldest, larger, 0, sizes.length - oldest);
        System.arraycopy(sizes, 0, larger, sizes.length - oldest, oldest);
        sizes = larger;
        oldest = 0;
    }
}
