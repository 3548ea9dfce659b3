package dev.biengine.plugin.query;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.concurrent.CompletableFuture;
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
        CompletableFuture<Runnable> helper = new CompletableFuture<>();
        StatementContext statement = new StatementContext(new Settings(1000, 16, 2), helper::complete, cancellation);

        assertThatThrownBy(() -> cancellation.around(() -> {
                    statement.forEach(2, task -> {
                        if (task == 1) {
                            throw new ArithmeticException();
                        }
                        CompletableFuture.runAsync(helper.join()).join();
                        cancelled.set(true);
                        statement.checkCancelled();
                    });
                    return "rows";
                }))
                .isSameAs(cancel);
    }
}
