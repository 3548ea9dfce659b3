package dev.biengine.accelerator.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out numbered tasks to a leading thread and to whichever helpers turn up before the tasks run out. A helper
 * borrows a state for as long as it stays, so there are no more states than places however often helpers change.
 */
final class ParallelLoop<S> {
    private static final int SPINS_BEFORE_PARKING = 20_000;
    private static final long CANCEL_CHECK_NANOS = 5_000_000;

    private final StatementContext context;
    private final Workers workers;
    private final int taskCount;
    private final int maxHelpers;
    private final Supplier<S> newState;
    private final ObjIntConsumer<S> task;
    private final Thread leader = Thread.currentThread();
    private final AtomicInteger nextTask = new AtomicInteger();
    private final AtomicInteger activeHelpers = new AtomicInteger();
    private final List<S> states = new ArrayList<>();
    private final Deque<S> idleStates = new ArrayDeque<>();
    private @Nullable Throwable failure;

    ParallelLoop(
            StatementContext context,
            Workers workers,
            int taskCount,
            int maxHelpers,
            Supplier<S> newState,
            ObjIntConsumer<S> task) {
        this.context = context;
        this.workers = workers;
        this.taskCount = taskCount;
        this.maxHelpers = maxHelpers;
        this.newState = newState;
        this.task = task;
    }

    List<S> lead() {
        try {
            if (maxHelpers > 0) {
                workers.offer(this, maxHelpers);
            }
            work(false);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        if (maxHelpers > 0) {
            workers.withdraw(this);
            awaitHelpers();
        }
        synchronized (this) {
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failure != null) {
                throw new IllegalStateException(failure);
            }
            return List.copyOf(states);
        }
    }

    boolean wantsHelp() {
        return nextTask.get() < taskCount && activeHelpers.get() < maxHelpers;
    }

    /** Does one task, or more if no other loop waits for help. Throws nothing. */
    void help() {
        int helpers = activeHelpers.get();
        if (helpers >= maxHelpers || !activeHelpers.compareAndSet(helpers, helpers + 1)) {
            return;
        }
        try {
            if (nextTask.get() < taskCount) {
                work(true);
            }
        } catch (Throwable e) {
            fail(e);
        } finally {
            if (activeHelpers.decrementAndGet() == 0 && nextTask.get() >= taskCount) {
                LockSupport.unpark(leader);
            }
        }
    }

    private void work(boolean takesTurns) {
        S state = borrowState();
        for (int index = nextTask.getAndIncrement(); index < taskCount; index = nextTask.getAndIncrement()) {
            context.beforeTask();
            task.accept(state, index);
            if (takesTurns && workers.areInDemand()) {
                break;
            }
        }
        synchronized (this) {
            idleStates.push(state);
        }
    }

    private S borrowState() {
        synchronized (this) {
            if (!idleStates.isEmpty()) {
                return idleStates.pop();
            }
        }
        S state = newState.get();
        synchronized (this) {
            states.add(state);
        }
        return state;
    }

    private void awaitHelpers() {
        // A helper's last task usually ends sooner than a parked thread would wake.
        for (int spins = 0; spins < SPINS_BEFORE_PARKING && activeHelpers.get() > 0; spins++) {
            Thread.onSpinWait();
        }
        while (activeHelpers.get() > 0) {
            LockSupport.parkNanos(this, CANCEL_CHECK_NANOS);
            try {
                context.checkCancelled();
            } catch (RuntimeException | Error e) {
                fail(e);
            }
        }
    }

    /** Allocates nothing, since the failure may be that the heap is full. */
    private synchronized void fail(Throwable thrown) {
        // A nested loop's failure may stop another helper before it arrives here itself.
        if (failure == null || failure instanceof CancellationException) {
            failure = thrown;
        }
        nextTask.set(taskCount);
        context.stopHelpers();
    }
}
