package dev.biengine.plugin.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A database's latest finished jobs. Quick statements that H2 ran are kept apart, so they cannot push reports out. */
public final class JobHistory {
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Ring reports = new Ring(10_000, 8 << 20);
    private final Ring quick = new Ring(2_000, 2 << 20);
    private final AtomicLong truncations = new AtomicLong();
    private volatile Runnable whenBacklogIsLong = () -> {};

    public void add(Job job) {
        boolean isQuick = job.elapsedNanos() < QUICK_NANOS && job.mode() == AccelerationMode.BI_ENGINE_DISABLED;
        if ((isQuick ? quick : reports).add(job)) {
            whenBacklogIsLong.run();
        } else if (job.statement().isTruncation()) {
            truncations.incrementAndGet();
        }
    }

    /** The queries that have finished since the last call. */
    public List<Executions> takeBacklog() {
        List<Executions> taken = reports.takeBacklog();
        taken.addAll(quick.takeBacklog());
        return taken;
    }

    /** The action runs on a session's thread, and should get another to take the backlog. */
    public void whenBacklogIsLong(Runnable action) {
        whenBacklogIsLong = action;
    }

    /** How many TRUNCATE statements have finished. */
    public long truncations() {
        return truncations.get();
    }

    /** In no particular order. */
    public List<Job> jobs() {
        List<Job> jobs = new ArrayList<>();
        reports.copyTo(jobs);
        quick.copyTo(jobs);
        return jobs;
    }

    private static final class Ring {
        private final int maxJobs;
        private final int maxCharacters;
        private final ArrayDeque<Job> jobs = new ArrayDeque<>();
        /** Here, so that a job takes one lock. */
        private final Backlog backlog = new Backlog();
        /** Each job's characters, in a circle. Asking the oldest job itself would miss the CPU's cache three times. */
        private int[] sizes = new int[0];

        private int oldest;
        private int characters;

        Ring(int maxJobs, int maxCharacters) {
            this.maxJobs = maxJobs;
            this.maxCharacters = maxCharacters;
        }

        /** Returns whether the backlog has just grown long. */
        synchronized boolean add(Job job) {
            if (sizes.length == 0) {
                sizes = new int[maxJobs + 1];
            }
            int size = characters(job);
            sizes[(oldest + jobs.size()) % sizes.length] = size;
            jobs.addLast(job);
            characters += size;
            while (jobs.size() > maxJobs || characters > maxCharacters) {
                jobs.removeFirst();
                characters -= sizes[oldest];
                oldest = (oldest + 1) % sizes.length;
            }
            return job.isQuery() && backlog.add(job);
        }

        synchronized List<Executions> takeBacklog() {
            return backlog.take();
        }

        synchronized void copyTo(List<Job> target) {
            target.addAll(jobs);
        }

        private static int characters(Job job) {
            JobError error = job.error();
            return job.statement().text().length()
                    + (error == null ? 0 : error.message().length());
        }
    }
}
