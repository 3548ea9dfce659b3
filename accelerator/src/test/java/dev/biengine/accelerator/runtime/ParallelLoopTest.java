package dev.biengine.accelerator.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.memory.MemoryGovernor;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A loop on three threads. Where tasks meet, each thread is certain to hold one. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelLoopTest {
    private static final int THREADS = 3;
    private static final Settings SETTINGS = new Settings(1, 1, THREADS);

    private final Workers workers = new Workers();
    private final Phaser meeting = new Phaser(THREADS);
    private final AtomicInteger running = new AtomicInteger();
    private final RuntimeException failure = new IllegalStateException();

    @Test
    void runsEachTaskOnceAndEachThreadsTasksInOrder() {
        List<List<Integer>> states = statement().forEach(1000, THREADS, ArrayList::new, (tasks, task) -> {
            if (tasks.isEmpty()) {
                meeting.arriveAndAwaitAdvance();
            }
            tasks.add(task);
        });
        assertThat(states)
                .hasSize(THREADS)
                .allSatisfy(tasks -> assertThat(tasks).isSorted());
        assertThat(states.stream().flatMap(List::stream).sorted())
                .isEqualTo(IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void finishesAloneIfNoHelperTurnsUp() {
        Phaser released = new Phaser(THREADS + 1);
        Phaser occupied = new Phaser(THREADS + 1);
        CompletableFuture<Void> other =
                CompletableFuture.runAsync(() -> statement().forEach(THREADS, task -> {
                    occupied.arrive();
                    released.arriveAndAwaitAdvance();
                }));
        occupied.arriveAndAwaitAdvance();

        assertThat(statement().forEach(3, THREADS, ArrayList<Integer>::new, List::add))
                .singleElement()
                .isEqualTo(List.of(0, 1, 2));
        released.arrive();
        other.join();
    }

    @Test
    void aLongLoopLeavesHelpersToALaterOne() {
        AtomicBoolean over = new AtomicBoolean();
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CompletableFuture<Void> endless =
                CompletableFuture.runAsync(() -> statement().forEach(Integer.MAX_VALUE - THREADS, task -> {
                    threads.add(Thread.currentThread());
                    Thread.yield();
                    if (over.get()) {
                        throw failure;
                    }
                }));
        while (threads.size() < THREADS) {
            Thread.yield();
        }

        statement().forEach(THREADS, task -> meeting.arriveAndAwaitAdvance());

        over.set(true);
        assertThatThrownBy(endless::join).hasCause(failure);
    }

    @Test
    void anErrorOnEveryThreadEndsTheLoopAndSparesTheHelpers() {
        OutOfMemoryError error = new OutOfMemoryError();
        assertThatThrownBy(() -> statement().forEach(THREADS, task -> {
                    meeting.arriveAndAwaitAdvance();
                    throw error;
                }))
                .isSameAs(error)
                .hasNoSuppressedExceptions();

        statement().forEach(THREADS, task -> meeting.arriveAndAwaitAdvance());
        assertThat(meeting.getPhase()).isEqualTo(2);
    }

    @Test
    void theHelpersKeepNothingOfAFinishedLoop() {
        WeakReference<Object> state = new WeakReference<>(statement()
                .forEach(THREADS, THREADS, Object::new, (own, task) -> meeting.arriveAndAwaitAdvance())
                .get(0));

        while (!state.refersTo(null)) {
            System.gc();
        }
        assertThat(meeting.getPhase()).isOne();
    }

    @Test
    void throwsAFailureOnlyOnceTheOtherTasksHaveStopped() {
        StatementContext statement = statement();
        Thread leader = Thread.currentThread();
        AtomicInteger started = new AtomicInteger();
        assertThatThrownBy(() -> statement.forEach(1000, task -> {
                    started.incrementAndGet();
                    meeting.arriveAndAwaitAdvance();
                    if (Thread.currentThread() == leader) {
                        throw failure;
                    }
                    workUntilStopped(statement);
                }))
                .isSameAs(failure);
        assertThat(running).hasValue(0);
        assertThat(started).hasValue(THREADS);
    }

    @Test
    void aCancelReachesHelpersWhileTheLeaderWaitsForThem() {
        StatementContext statement = new StatementContext(SETTINGS, workers, MemoryGovernor.shared(), () -> {
            if (running.get() == THREADS - 1) {
                throw failure;
            }
        });
        Thread leader = Thread.currentThread();
        assertThatThrownBy(() -> statement.forEach(THREADS, task -> {
                    meeting.arriveAndAwaitAdvance();
                    if (Thread.currentThread() != leader) {
                        workUntilStopped(statement);
                    }
                }))
                .isSameAs(failure);
        assertThat(running).hasValue(0);
    }

    @Test
    void aNestedLoopsFailureIsNotHiddenByTheStopThatItCauses() {
        StatementContext statement = statement();
        CompletableFuture<Thread> stopped = new CompletableFuture<>();
        Thread leader = Thread.currentThread();
        AtomicInteger helpers = new AtomicInteger();
        assertThatThrownBy(() -> statement.forEach(THREADS, task -> {
                    meeting.arriveAndAwaitAdvance();
                    if (Thread.currentThread() == leader) {
                        return;
                    }
                    if (helpers.getAndIncrement() == 0) {
                        stopped.complete(Thread.currentThread());
                        workUntilStopped(statement);
                    }
                    try {
                        statement.forEach(1, nested -> {
                            throw failure;
                        });
                    } finally {
                        // It waits for other work once it has recorded its failure.
                        while (stopped.join().getState() != Thread.State.TIMED_WAITING
                                && stopped.join().isAlive()) {
                            Thread.yield();
                        }
                    }
                }))
                .isSameAs(failure);
    }

    @Test
    void helpersWorkAgainAfterAFailure() {
        StatementContext statement = statement();
        assertThatThrownBy(() -> statement.forEach(1, task -> {
                    throw failure;
                }))
                .isSameAs(failure);
        statement.forEach(THREADS, task -> meeting.arriveAndAwaitAdvance());
        assertThat(meeting.getPhase()).isOne();
    }

    private StatementContext statement() {
        return new StatementContext(SETTINGS, workers, MemoryGovernor.shared(), Cancellation.NEVER);
    }

    private void workUntilStopped(StatementContext statement) {
        running.incrementAndGet();
        try {
            while (true) {
                statement.checkCancelled();
                Thread.yield();
            }
        } finally {
            running.decrementAndGet();
        }
    }
}
