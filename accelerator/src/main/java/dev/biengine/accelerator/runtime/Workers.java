package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.background.Daemons;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The threads that help statements, of whichever database. They take a task from each running loop in turn, start on
 * demand and end when idle. No statement depends on them: its own thread does the tasks that they leave.
 */
public final class Workers {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final Workers SHARED = new Workers();

    /** The next to be helped is first. */
    private final Deque<ParallelLoop<?>> loops = new ArrayDeque<>();

    private volatile int loopCount;
    private int maxThreads;
    private int threads;
    private int idleThreads;

    Workers() {}

    static Workers shared() {
        return SHARED;
    }

    /** Has the loop helped until it is withdrawn. There are never more threads than the most that a loop has wanted. */
    void offer(ParallelLoop<?> loop, int helpers) {
        synchronized (this) {
            maxThreads = Math.max(maxThreads, helpers);
            loops.addLast(loop);
            loopCount = loops.size();
        }
        recruit();
    }

    synchronized void withdraw(ParallelLoop<?> loop) {
        loops.remove(loop);
        loopCount = loops.size();
    }

    /** Whether a helper should go on to another loop after its task. */
    boolean areInDemand() {
        return loopCount > 1;
    }

    /** Gets one more thread going. That recruits the next, so a statement's own thread pays for one only. */
    private void recruit() {
        synchronized (this) {
            if (idleThreads > 0) {
                notify();
                return;
            }
            if (threads >= maxThreads) {
                return;
            }
            threads++;
        }
        try {
            Daemons.newThread("bi-engine-worker", this::serve).start();
        } catch (OutOfMemoryError noThread) {
            retire();
        }
    }

    private void serve() {
        boolean retired = false;
        try {
            while (helpNextLoop()) {
                // Each loop is let go of before the wait for another, and with it its statement's tables.
            }
            retired = true;
        } finally {
            if (!retired) {
                retire();
            }
        }
    }

    private boolean helpNextLoop() {
        ParallelLoop<?> loop = awaitLoop();
        if (loop == null) {
            return false;
        }
        if (loop.wantsHelp() || areInDemand()) {
            recruit();
        }
        loop.help();
        return true;
    }

    /** Null once the thread has retired. */
    private synchronized @Nullable ParallelLoop<?> awaitLoop() {
        long deadline = System.nanoTime() + IDLE_NANOS;
        while (true) {
            for (int i = 0; i < loops.size(); i++) {
                ParallelLoop<?> loop = loops.removeFirst();
                loops.addLast(loop);
                if (loop.wantsHelp()) {
                    return loop;
                }
            }
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                retire();
                return null;
            }
            idleThreads++;
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                // The status must not reach the host's file.
                deadline = System.nanoTime();
            } finally {
                idleThreads--;
            }
        }
    }

    private synchronized void retire() {
        threads--;
    }
}
