package dev.biengine.plugin.state;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;

/** Hides from other sessions the moment in which a replaced table's name and views pass to its successor. */
public final class Swaps {
    private final StampedLock lock = new StampedLock();

    /** The swap must wait for no other session. */
    public void run(Runnable swap) {
        long stamp = lock.writeLock();
        try {
            swap.run();
        } finally {
            lock.unlockWrite(stamp);
        }
    }

    /** Parses a statement, and again if a swap overlapped that. */
    public <T> T parse(SessionLocal session, Supplier<T> parser) {
        long stamp = lock.tryOptimisticRead();
        try {
            T statement = parser.get();
            if (lock.validate(stamp)) {
                return statement;
            }
        } catch (DbException e) {
            if (lock.validate(stamp)) {
                throw e;
            }
        }
        awaitEnd(session);
        return parser.get();
    }

    private void awaitEnd(SessionLocal session) {
        try {
            if (lock.tryReadLock(session.getLockTimeout(), TimeUnit.MILLISECONDS) != 0) {
                lock.tryUnlockRead();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
