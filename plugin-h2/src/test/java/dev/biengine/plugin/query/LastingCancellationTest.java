package dev.biengine.plugin.query;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;
import org.junit.jupiter.api.Test;

class LastingCancellationTest {
    @Test
    void aCancelOutweighsTheEarlierFailureOfAHelper() {
        DbException cancel = DbException.get(ErrorCode.STATEMENT_WAS_CANCELED);
        AtomicBoolean cancelled = new AtomicBoolean();
        LastingCancellation cancellation = new LastingCancellation(() -> {
            if (cancelled.getAndSet(false)) {
                throw cancel;
            }
        });
        StatementContext statement =
                new StatementContext(new Settings(1000, 16, 2), MemoryGovernor.shared(), cancellation);
        Thread leader = Thread.currentThread();
        CompletableFuture<Thread> helper = new CompletableFuture<>();
        Phaser bothStarted = new Phaser(2);

        assertThatThrownBy(() -> cancellation.around(() -> {
                    statement.forEach(2, task -> {
                        bothStarted.arriveAndAwaitAdvance();
                        if (Thread.currentThread() != leader) {
                            helper.complete(Thread.currentThread());
                            throw new ArithmeticException();
                        }
                        // It waits for other work once it has recorded its failure.
                        while (helper.join().getState() != Thread.State.TIMED_WAITING
                                && helper.join().isAlive()) {
                            Thread.yield();
                        }
                        cancelled.set(true);
                        statement.checkCancelled();
                    });
                    return "rows";
                }))
                .isSameAs(cancel);
    }
}
