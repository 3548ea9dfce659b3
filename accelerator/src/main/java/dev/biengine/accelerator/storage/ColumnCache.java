package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.background.Lane;
import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Shortage;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.load.Admission;
import dev.biengine.accelerator.storage.load.OpenColumns;
import dev.biengine.accelerator.storage.memory.HeapCharge;
import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Scratch;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Usage;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.accelerator.storage.source.SourceTable;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One database's cached columns, under one reservation. Thread-safe. */
public final class ColumnCache implements AutoCloseable {
    private final Set<CachedTable> tables = ConcurrentHashMap.newKeySet();
    private final Set<Kept<?>> kept = ConcurrentHashMap.newKeySet();
    private final AtomicLong clock = new AtomicLong();
    private final AtomicLong openBytes = new AtomicLong();
    private final LongAdder evictions = new LongAdder();
    private final LongAdder refreshes = new LongAdder();
    private final Reservation reservation;
    private final Scratch scratch = new Scratch();
    private final Follower follower;
    private final Warmer warmer;
    private volatile boolean closed;

    public ColumnCache(Settings settings, MemoryGovernor governor, long limitBytes) {
        this.reservation = new Reservation(governor, enough -> evictUntil(enough, any -> true));
        this.follower = new Follower(settings, governor, tables);
        this.warmer = new Warmer(settings, governor);
        reservation.resize(limitBytes);
    }

    /** Gives a table a place in the cache, until that or the cache is closed. Loads nothing. */
    public CachedTable add(SourceTable source) {
        CachedTable table = new CachedTable(this, source, new Columns(source, reservation, scratch));
        tables.add(table);
        if (closed) {
            table.close();
        }
        return table;
    }

    /**
     * Keeps a value whose memory the reservation counts already.
     *
     * @param release frees that memory; it takes no lock, since other threads' allocations call it
     */
    public <T> Kept<T> keep(T value, Runnable release) {
        Kept<T> entry = new Kept<>(this, value, release);
        kept.add(entry);
        if (closed) {
            entry.close();
        }
        return entry;
    }

    /**
     * Keeps a value that lies on the heap. Null if it does not fit.
     *
     * @param whenGone must not allocate, since other threads' allocations call it
     */
    public <T> @Nullable Kept<T> keepOnHeap(T value, long bytes, Runnable whenGone) {
        HeapCharge charge = new HeapCharge(reservation);
        try {
            charge.resize(bytes);
        } catch (ReservationFullException e) {
            return null;
        }
        return keep(value, () -> {
            charge.close();
            whenGone.run();
        });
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

    /** The memory of the rows that running statements are streaming, which is outside the reservation. */
    public long streamingBytes() {
        return scratch.usedBytes();
    }

    /** How many chunks have had to make room. */
    public long evictions() {
        return evictions.sum();
    }

    /** How often a cached table has been brought up to date. */
    public long refreshes() {
        return refreshes.sum();
    }

    /** Loads these rows of these columns in the background, as far as they fit without evicting anything. */
    public void warm(CachedTable table, Map<Integer, RowSpan> columns) {
        warmer.request(table, Map.copyOf(columns));
    }

    public boolean isWarming() {
        return !warmer.isIdle();
    }

    /** Has the background work done soon, since a table may have changed. Cheap enough for each statement. */
    public void followSoon() {
        follower.wake();
    }

    /** Does a round of the background work now: follows changes, and frees dropped tables and dead dictionary entries. */
    public void catchUp() {
        follower.runRound();
    }

    /** Stops the background work, and frees all that no statement is reading; the rest goes as those end. */
    @Override
    public void close() {
        closed = true;
        warmer.close();
        follower.close();
        tables.forEach(CachedTable::close);
        kept.forEach(Kept::close);
        reservation.resize(0);
    }

    Reservation reservation() {
        return reservation;
    }

    void countRefresh() {
        refreshes.increment();
    }

    long tick() {
        return clock.incrementAndGet();
    }

    /** About how much of the limit running statements leave. */
    long room() {
        return Math.max(0, limitBytes() - openBytes.get());
    }

    Admission newAdmission() {
        return new Admission(
                reservation, newcomer -> enough -> evictUntil(enough, usage -> usage.givesWayTo(newcomer)));
    }

    private void evictUntil(BooleanSupplier enough, Predicate<Usage> evictable) {
        if (!Lane.WARMING.isCurrentThread()) {
            reservation.spares().forEach(spare -> spare.evictUntil(enough));
            Eviction.evictUntil(enough, tables, kept, clock.get(), evictable, evictions);
        }
    }

    /** Whether holding so much in place leaves room for the dictionaries and manifests of tables that are yet to come. */
    boolean mayHold(long bytes) {
        return room() - bytes >= limitBytes() / 2;
    }

    TableData open(OpenColumns columns, String table, StatementContext context) {
        columns.open(
                () -> note(
                        reservation.limitMet(),
                        Shortage.Effect.STREAMED,
                        "Some rows of " + table + " were streamed, since their columns do not fit in ",
                        context),
                () -> {
                    openBytes.addAndGet(-columns.heldBytes());
                    reservation.trim();
                });
        openBytes.addAndGet(columns.heldBytes());
        return columns;
    }

    void afterRead() {
        reservation.trim();
        follower.wake();
    }

    void forget(CachedTable table) {
        tables.remove(table);
    }

    void forget(Kept<?> entry) {
        kept.remove(entry);
    }

    void noteReload(String table, Limit limit, StatementContext context) {
        note(
                limit,
                Shortage.Effect.RELOADED,
                "Columns of " + table + " were loaded again, having been evicted to stay within ",
                context);
    }

    InsufficientReservationException insufficientFor(String table, StatementContext context) {
        return new InsufficientReservationException(note(
                reservation.limitMet(),
                Shortage.Effect.REFUSED,
                "The dictionaries and the manifest that the query needs of " + table + " do not fit in ",
                context));
    }

    /** Ends the message with the limit, and returns it. */
    private String note(Limit limit, Shortage.Effect effect, String opening, StatementContext context) {
        String message = opening + reservation.describe(limit);
        context.memory().note(new Shortage(limit, effect, message));
        return message;
    }
}
