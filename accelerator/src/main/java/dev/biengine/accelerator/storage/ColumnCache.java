package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.refresh.PinnedColumns;
import dev.biengine.accelerator.storage.source.SourceTable;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** One database's cached columns, under one reservation. Thread-safe. */
public final class ColumnCache implements AutoCloseable {
    private final Set<CachedTable> tables = ConcurrentHashMap.newKeySet();
    private final AtomicLong clock = new AtomicLong();
    private final AtomicLong openBytes = new AtomicLong();
    private final Reservation reservation = new Reservation(enough -> Eviction.evictUntil(enough, tables, clock.get()));
    private final Follower follower;
    private volatile boolean closed;

    public ColumnCache(Settings settings, Executor workers, long limitBytes) {
        this.follower = new Follower(settings, workers, tables);
        reservation.resize(limitBytes);
    }

    /** Gives a table a place in the cache, until that or the cache is closed. Loads nothing. */
    public CachedTable add(SourceTable source) {
        CachedTable table = new CachedTable(this, source, reservation);
        tables.add(table);
        if (closed) {
            table.close();
        }
        return table;
    }

    /** Changes the limit. What is over it is freed at once, or else as the statements that read it end. */
    public void resize(long limitBytes) {
        reservation.resize(closed ? 0 : limitBytes);
    }

    /** The limit in effect: less than was asked for if the machine cannot hold that. */
    public long limitBytes() {
        return reservation.limit();
    }

    public long usedBytes() {
        return reservation.usedBytes();
    }

    /** Does a round of the background work now: follows changes, and frees dropped tables and dead dictionary entries. */
    public void catchUp() {
        follower.runRound();
    }

    /** Stops the background work, and frees all that no statement is reading; the rest goes as those end. */
    @Override
    public void close() {
        closed = true;
        follower.close();
        tables.forEach(CachedTable::close);
        reservation.resize(0);
    }

    long tick() {
        return clock.incrementAndGet();
    }

    /** About how much of the limit running statements leave. */
    long room() {
        return Math.max(0, limitBytes() - openBytes.get());
    }

    TableData open(PinnedColumns columns) {
        columns.open(() -> {
            openBytes.addAndGet(-columns.bytes());
            reservation.trim();
        });
        openBytes.addAndGet(columns.bytes());
        return columns;
    }

    void afterRead() {
        reservation.trim();
        follower.wake();
    }

    void forget(CachedTable table) {
        tables.remove(table);
    }

    InsufficientReservationException insufficientFor(String table) {
        return new InsufficientReservationException(
                "The columns that the query reads from " + table + " do not fit in " + reservation.describeLimit());
    }
}
