package dev.biengine.accelerator.runtime;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** One statement's access to the workers. Made on the statement's thread, which always takes part in its own work. */
public final class StatementContext {
    private static final int BATCHES_PER_RANGE = 64;

    private final Settings settings;
    private final Executor workers;
    private final Cancellation cancellation;
    private final Thread owner = Thread.currentThread();
    private volatile boolean failing;

    public StatementContext(Settings settings, Executor workers, Cancellation cancellation) {
        this.settings = settings;
        this.workers = workers;
        this.cancellation = cancellation;
    }

    public Settings settings() {
        return settings;
    }

    /** Throws if the statement was cancelled or another of its threads failed. Call it often, from any thread. */
    public void checkCancelled() {
        if (isOwner()) {
            cancellation.check();
        } else if (failing) {
            throw new CancellationException();
        }
    }

    /** For one thread's loop of very small steps. */
    public Cancellation sparingCancellation() {
        Cancellation always = this::checkCancelled;
        return always.sparingly();
    }

    /** Work on the positions {@code from} up to {@code to} of some arrays. */
    @FunctionalInterface
    public interface RangeTask {
        void run(int from, int to);
    }

    /** The length of the ranges of {@link #forRanges}. */
    public int rangeRows() {
        return BATCHES_PER_RANGE * settings.batchRows();
    }

    /** Cuts the positions up to {@code count} into ranges, and works on those in parallel. */
    public void forRanges(int count, RangeTask task) {
        int length = rangeRows();
        if (count <= length) {
            task.run(0, count);
        } else {
            forEach(
                    (count - 1) / length + 1,
                    range -> task.run(range * length, range * length + Math.min(length, count - range * length)));
        }
    }

    /** Runs tasks 0 up to {@code taskCount} in parallel. */
    public void forEach(int taskCount, IntConsumer task) {
        forEach(taskCount, settings.threads(), () -> task, IntConsumer::accept);
    }

    /**
     * Runs tasks 0 up to {@code taskCount} on at most {@code threads} threads, each with a state of its own and in
     * ascending order. Returns, or throws the first failure, only when no task is running any more. Called on another thread than the statement's, it stays there.
     *
     * @return the states, at least one
     */
    public <S> List<S> forEach(int taskCount, int threads, Supplier<S> newState, ObjIntConsumer<S> task) {
        ParallelLoop<S> loop = new ParallelLoop<>(this, taskCount, newState, task);
        int helpers = isOwner() ? Math.min(Math.min(threads, settings.threads()), taskCount) - 1 : 0;
        for (int i = 0; i < helpers; i++) {
            workers.execute(loop::help);
        }
        try {
            return loop.lead();
        } finally {
            if (isOwner()) {
                failing = false;
            }
        }
    }

    void stopHelpers() {
        failing = true;
    }

    private boolean isOwner() {
        return Thread.currentThread() == owner;
    }
}
