package dev.biengine.accelerator.background;

import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * One thread of the JVM for one kind of {@link Chore}, so that the long kinds do not hold up the short ones. The thread
 * ends when nothing is scheduled.
 */
public enum Lane {
    /** Chores that take moments. */
    UPKEEP("bi-engine-monitor"),
    FOLLOWING("bi-engine-follower"),
    WARMING("bi-engine-warmer"),
    VIEWS("bi-engine-view-refresh");

    @SuppressWarnings("ImmutableEnumChecker") // Each constant is the one owner of its thread.
    private final ScheduledThreadPoolExecutor timer;

    @SuppressWarnings("ImmutableEnumChecker")
    private final ThreadLocal<Boolean> inside = ThreadLocal.withInitial(() -> false);

    Lane(String threadName) {
        timer = new ScheduledThreadPoolExecutor(
                1,
                worker -> Daemons.newThread(threadName, () -> {
                    inside.set(true);
                    worker.run();
                }));
        timer.setKeepAliveTime(2, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        timer.setRemoveOnCancelPolicy(true);
    }

    public boolean isCurrentThread() {
        return inside.get();
    }

    ScheduledFuture<?> schedule(Runnable task, long delayNanos) {
        return timer.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
    }
}
