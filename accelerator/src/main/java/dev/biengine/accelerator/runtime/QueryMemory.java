package dev.biengine.accelerator.runtime;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.storage.memory.Shared;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;

/** The memory of one stage of a statement, all of which goes back to the governor when this is closed. Thread-safe. */
public final class QueryMemory implements AutoCloseable {
    /** A little is leased ahead, so that most batches do without the lock that all statements share. */
    private static final long MIN_AHEAD_BYTES = 16 << 10;

    private static final long MAX_AHEAD_BYTES = 512 << 10;

    private final StatementContext statement;
    private final List<Runnable> releases = new ArrayList<>();
    private long reserved;
    private long leased;

    QueryMemory(StatementContext statement) {
        this.statement = statement;
    }

    /** Call before allocating. It may wait for other statements, and throws {@link DeclinedException} if it is refused. */
    public void reserve(long bytes) {
        while (!tryReserve(bytes)) {
            statement.memory().awaitRoom(bytes, statement::checkCancelled);
        }
    }

    /** As {@link #reserve}, for memory that the caller can do without. */
    public synchronized boolean tryReserve(long bytes) {
        long missing = reserved + bytes - leased;
        if (missing > 0 && !tryLease(missing + aheadBytes()) && !tryLease(missing)) {
            return false;
        }
        reserved += bytes;
        return true;
    }

    /** The address of some zeros outside the heap, which stay until this is closed. */
    public long allocateZeros(long bytes) {
        reserve(bytes);
        long address = MemoryUtil.allocateMemory(bytes);
        synchronized (this) {
            releases.add(() -> MemoryUtil.freeMemory(address));
        }
        MemoryUtil.setMemory(address, bytes, (byte) 0);
        return address;
    }

    /** Takes over one hold, which lasts until this is closed. */
    public synchronized <T extends Shared> T hold(T held) {
        releases.add(held::close);
        return held;
    }

    public synchronized void release(long bytes) {
        reserved -= bytes;
        if (leased - reserved > 2 * aheadBytes()) {
            leaseOnly(reserved + aheadBytes());
        }
    }

    @Override
    public synchronized void close() {
        releases.forEach(Runnable::run);
        releases.clear();
        reserved = 0;
        leaseOnly(0);
    }

    private long aheadBytes() {
        return Math.max(MIN_AHEAD_BYTES, Math.min(MAX_AHEAD_BYTES, reserved / 4));
    }

    private boolean tryLease(long bytes) {
        boolean granted = statement.memory().tryGrow(bytes);
        leased += granted ? bytes : 0;
        return granted;
    }

    private void leaseOnly(long bytes) {
        long surplus = leased - bytes;
        leased = bytes;
        statement.memory().shrink(surplus);
    }
}
