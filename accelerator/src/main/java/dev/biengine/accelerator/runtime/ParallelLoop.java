package dev.biengine.accelerator.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out numbered tasks to a leading thread and to whichever helpers turn up before the tasks run out. */
final class ParallelLoop<S> {
    private static final int SPINS_BEFORE_PARKING = 20_000;
    private static final long CANCEL_CHECK_NANOS = 5_000_000;

    private final StatementContext context;
    private final int taskCount;
    private final Supplier<S> newState;
    private final ObjIntConsumer<S> task;
    private final Thread leader = Thread.currentThread();
    private final AtomicInteger nextTask = new AtomicInteger();
    private final AtomicInteger activeHelpers = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final ConcurrentLinkedQueue<S> states = new ConcurrentLinkedQueue<>();

    ParallelLoop(StatementContext context, int taskCount, Supplier<S> newState, ObjIntConsumer<S> task) {
        this.context = context;
        this.taskCount = taskCount;
        this.newState = newState;
        this.task = task;
    }

    List<S> lead() {
        recordingFailure(this::work);
        awaitHelpers();
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        return new ArrayList<>(states);
    }

    void help() {
        activeHelpers.incrementAndGet();
        if (nextTask.get() < taskCount) {
            recordingFailure(this::work);
        }
        if (activeHelpers.decrementAndGet() == 0) {
            LockSupport.unpark(leader);
        }
    }

    private void work() {
        S state = newState.get();
        states.add(state);
        for (int index = nextTask.getAndIncrement(); index < taskCount; index = nextTask.getAndIncrement()) {
            context.checkCancelled();
            task.accept(state, index);
        }
    }

    private void awaitHelpers() {
        // A helper's last task usually ends sooner than a parked thread would wake.
        for (int spins = 0; spins < SPINS_BEFORE_PARKING && activeHelpers.get() > 0; spins++) {
            Thread.onSpinWait();
        }
        while (activeHelpers.get() > 0) {
            LockSupport.parkNanos(this, CANCEL_CHECK_NANOS);
            recordingFailure(context::checkCancelled);
        }
    }

    private void recordingFailure(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | Error e) {
            // A nested loop's failure may stop another helper before it arrives here itself.
            failure.updateAndGet(known -> known == null || known instanceof CancellationException ? e : known);
            nextTask.set(taskCount);
            context.stopHelpers();
        }
    }
}
