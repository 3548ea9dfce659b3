package dev.biengine.plugin.job;

import dev.biengine.accelerator.memory.MemoryGovernor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A database's latest finished jobs. Quick statements that H2 ran are kept apart, so they cannot push reports out. */
public final class JobHistory implements AutoCloseable {
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Hears of each job on its session's thread, and should leave all work to another. */
    @FunctionalInterface
    public interface Listener {
        Listener NONE = backlogIsLong -> {};

        void jobEnded(boolean backlogIsLong);
    }

    private final JobRing reports;
    private final JobRing quick;
    private final AtomicLong truncations = new AtomicLong();
    private volatile Listener listener = Listener.NONE;

    public JobHistory(MemoryGovernor governor) {
        reports = new JobRing(10_000, 8 << 20, governor);
        quick = new JobRing(2_000, 2 << 20, governor);
    }

    public void add(Job job) {
        boolean isQuick = job.elapsedNanos() < QUICK_NANOS && job.mode() == AccelerationMode.BI_ENGINE_DISABLED;
        boolean backlogIsLong = (isQuick ? quick : reports).add(job);
        if (job.statement().isTruncation()) {
            truncations.incrementAndGet();
        }
        listener.jobEnded(backlogIsLong);
    }

    /** The queries that have finished since the last call. */
    public List<Executions> takeBacklog() {
        List<Executions> taken = reports.takeBacklog();
        taken.addAll(quick.takeBacklog());
        return taken;
    }

    public void setListener(Listener listener) {
        this.listener = listener;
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

    @Override
    public void close() {
        reports.close();
        quick.close();
    }
}
