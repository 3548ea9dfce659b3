package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.memory.MemoryGovernor;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** One statement's access to the workers and to memory. Made on the statement's thread, which always takes part in its own work. */
public final class StatementContext {
    private static final int BATCHES_PER_RANGE = 64;
    /** About what a further thread's own tables and buffers take, however small the query. */
    private static final long BYTES_PER_HELPER = 1 << 20;

    private final Settings settings;
    private final Workers workers;
    private final StatementMemory memory;
    private final Cancellation cancellation;
    private final Thread owner = Thread.currentThread();
    private volatile boolean failing;
    private boolean hadHelpers;
    private boolean worksAlone;

    public StatementContext(Settings settings, MemoryGovernor governor, Cancellation cancellation) {
        this(settings, Workers.shared(), governor, cancellation);
    }

    StatementContext(Settings settings, Workers workers, MemoryGovernor governor, Cancellation cancellation) {
        this.memory = new StatementMemory(governor);
        this.settings = settings;
        this.workers = workers;
        this.cancellation = cancellation;
    }

    public Settings settings() {
        return settings;
    }

    public StatementMemory memory() {
        return memory;
    }

    /** For the caller to close. */
    public QueryMemory newStage() {
        return new QueryMemory(this);
    }

    /**
     * Runs work that leaves nothing behind if it fails. If it is refused memory after helpers took part, each with tables of
     * their own, it runs again on the statement's thread alone.
     */
    public <T> T narrowingIfRefused(Supplier<T> work) {
        try {
            T result = work.get();
            // Some tables are only shortcuts, and the work goes on without them.
            memory.forgetRefusal();
            return result;
        } catch (DeclinedException e) {
            if (!hadHelpers || worksAlone || !memory.wasRefused()) {
                throw e;
            }
            worksAlone = true;
            memory.forgetRefusal();
            memory.noteNarrowing();
            return narrowingIfRefused(work);
        }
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
     * Runs tasks 0 up to {@code taskCount} on at most {@code threads} threads at a time. Each works with a state that no
     * other has meanwhile, and a state gets its tasks in ascending order. Returns, or throws the first failure, only
     * when no task is running any more. Called on another thread than the statement's, it stays there.
     *
     * @return the states, at least one
     */
    public <S> List<S> forEach(int taskCount, int threads, Supplier<S> newState, ObjIntConsumer<S> task) {
        int helpers = isOwner() ? affordableHelpers(Math.min(Math.min(threads, settings.threads()), taskCount) - 1) : 0;
        try {
            return new ParallelLoop<>(this, workers, taskCount, helpers, newState, task).lead();
        } finally {
            if (isOwner()) {
                failing = false;
            }
        }
    }

    void beforeTask() {
        checkCancelled();
        memory.checkStillGranted();
    }

    void stopHelpers() {
        failing = true;
    }

    private boolean isOwner() {
        return Thread.currentThread() == owner;
    }

    private int affordableHelpers(int wanted) {
        if (wanted <= 0 || worksAlone) {
            return 0;
        }
        int helpers = (int) Math.min(wanted, memory.room() / BYTES_PER_HELPER);
        if (helpers < wanted) {
            memory.noteNarrowing();
        }
        hadHelpers |= helpers > 0;
        return helpers;
    }
}
