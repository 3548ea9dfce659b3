package dev.biengine.plugin.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A database's latest finished jobs. Quick statements that H2 ran are kept apart, so they cannot push reports out. */
public final class JobHistory {
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Ring reports = new Ring(10_000, 8 << 20);
    private final Ring quick = new Ring(2_000, 2 << 20);

    public void add(Job job) {
        boolean isQuick = job.elapsedNanos() < QUICK_NANOS && job.mode() == AccelerationMode.BI_ENGINE_DISABLED;
        (isQuick ? quick : reports).add(job);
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
        /** Each job's characters, in a circle. Asking the oldest job itself would miss the CPU's cache three times. */
        private int[] sizes = new int[0];

        private int oldest;
        private int characters;

        Ring(int maxJobs, int maxCharacters) {
            this.maxJobs = maxJobs;
            this.maxCharacters = maxCharacters;
        }

        synchronized void add(Job job) {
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
