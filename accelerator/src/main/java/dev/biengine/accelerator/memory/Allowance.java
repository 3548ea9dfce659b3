package dev.biengine.accelerator.memory;

import java.util.function.BooleanSupplier;

/** How much heap a history may take. It is asked for after the fact, since a history can always forget. Thread-safe. */
public final class Allowance implements AutoCloseable {
    private static final long MIN_STEP_BYTES = 2048;
    private static final long PAUSE_NANOS = 100_000_000;

    private final Holding holding;
    private final Runnable trim;
    private volatile long askAgainAtNanos = System.nanoTime();
    private volatile boolean closed;

    /** {@code trim} makes the history forget what exceeds {@link #bytes}. Any thread may run it. */
    public Allowance(MemoryGovernor governor, Runnable trim) {
        this.holding = new Holding(governor, Pool.HISTORY, this::giveUp);
        this.trim = trim;
    }

    public long bytes() {
        return holding.bytes();
    }

    /** Raises the allowance to what the history takes, or else trims that. Call without the lock that trimming takes. */
    public void fit(long usedBytes) {
        if (usedBytes > bytes() && !tryToRaise(usedBytes - bytes())) {
            trim.run();
        }
    }

    @Override
    public void close() {
        closed = true;
        holding.shrink(Long.MAX_VALUE);
    }

    private boolean tryToRaise(long missing) {
        if (closed || System.nanoTime() - askAgainAtNanos < 0) {
            return false;
        }
        if (!holding.tryGrow(missing + Math.max(MIN_STEP_BYTES, bytes() / 8))) {
            askAgainAtNanos = System.nanoTime() + PAUSE_NANOS;
            return false;
        }
        if (closed) {
            close();
        }
        return true;
    }

    private void giveUp(BooleanSupplier enough) {
        while (bytes() > 0 && !enough.getAsBoolean()) {
            holding.shrink(Math.max(MIN_STEP_BYTES, bytes() / 4));
        }
        trim.run();
    }
}
