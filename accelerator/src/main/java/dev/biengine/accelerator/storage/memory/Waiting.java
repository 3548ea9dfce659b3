package dev.biengine.accelerator.storage.memory;

import dev.biengine.accelerator.runtime.Cancellation;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Waits that a statement can cancel. */
public final class Waiting {
    private static final long POLL_MILLIS = 5;

    private Waiting() {}

    /** Leaves the thread's interrupt status as it is, since that is the application's. */
    public static void acquire(Semaphore lock, Cancellation cancellation) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    if (lock.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                        return;
                    }
                } catch (InterruptedException e) {
                    interrupted = true;
                }
                cancellation.check();
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
