package dev.biengine.plugin.state;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps statements that may change what a view means apart from those who check a view and then compile it. H2's
 * modification id will not do: it moves only after the view has its new text, and compiling can run that text's code.
 */
public final class Redefinitions {
    private final AtomicInteger running = new AtomicInteger();
    private final ReadWriteLock compilations = new ReentrantReadWriteLock();

    /** Runs such a statement, once the compilations that have started are done. */
    public <T> T run(Supplier<T> statement) {
        running.incrementAndGet();
        try {
            awaitCompilations();
            return statement.get();
        } finally {
            running.decrementAndGet();
        }
    }

    /** Never waits: gives null while such a statement runs. The compilation must run no statement. */
    public <T> @Nullable T ifNoneRuns(Supplier<@Nullable T> compilation) {
        Lock shared = compilations.readLock();
        if (!shared.tryLock()) {
            return null;
        }
        try {
            return running.get() == 0 ? compilation.get() : null;
        } finally {
            shared.unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Nothing runs under the lock.
    private void awaitCompilations() {
        compilations.writeLock().lock();
        compilations.writeLock().unlock();
    }
}
