package dev.biengine.plugin.state;

import dev.biengine.accelerator.background.Chore;
import dev.biengine.accelerator.background.Lane;
import dev.biengine.plugin.reservation.CapacityChange;
import dev.biengine.plugin.reservation.CapacityTable;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.h2.engine.Database;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps a database's reservation and its accelerator in step with the stored table. Following the table rather than our
 * own statement covers reopening, restoring a dump and DROP ALL OBJECTS alike.
 *
 * <p>H2 calls in with the database's lock held, so nothing that runs under this object's lock may take that one.
 */
public final class Capacity {
    private static final long UNREAD = -1;
    private static final Duration OPENING_POLL = Duration.ofMillis(5);

    private final DatabaseState state;
    private final Database database;
    private final BiFunction<Database, Reservation, Accelerator> acceleratorFactory;

    private volatile Loaded loaded = new Loaded(UNREAD, null, 0, List.of(), null);
    private volatile Reservation reservation = Reservation.NONE;
    private volatile @Nullable Accelerator accelerator;
    private boolean closed;

    /** What the table held at the given modification ids, or why it could not be read. */
    private record Loaded(
            long metaId,
            @Nullable Table table,
            long dataId,
            List<CapacityChange> changes,
            @Nullable String fault) {}

    Capacity(
            DatabaseState state, Database database, BiFunction<Database, Reservation, Accelerator> acceleratorFactory) {
        this.state = state;
        this.database = database;
        this.acceleratorFactory = acceleratorFactory;
    }

    /** If columns were in use before, puts the reservation in force once H2 has opened, rather than at the first statement. */
    public void resumeInBackground() {
        if (database.isStarting() && Workload.isStored(database)) {
            resumeOnceOpen();
        }
    }

    public Reservation reservation() {
        refresh();
        return reservation;
    }

    /** Oldest first. */
    public List<CapacityChange> changes() {
        refresh();
        return loaded.changes();
    }

    /** Why the stored reservation is being ignored, if it is. */
    public @Nullable String fault() {
        refresh();
        return loaded.fault();
    }

    /** Stores a change and puts it in force. A read-only database keeps it in memory until it closes. */
    public void append(CapacityChange change) {
        if (database.isReadOnly()) {
            appendInMemory(change);
        } else {
            CapacityTable.append(database, change);
            refresh();
        }
    }

    /** Catches up with the stored table. When nothing has changed, this compares two numbers. */
    public void refresh() {
        Loaded seen = loaded;
        if (seen.metaId() != database.getModificationMetaId() || seen.dataId() != dataId(seen.table())) {
            reload();
        }
    }

    public synchronized void close() {
        closed = true;
        apply(List.of());
        state.releaseHistories();
    }

    @Nullable
    Accelerator accelerator() {
        refresh();
        return accelerator;
    }

    private void resumeOnceOpen() {
        new Chore(Lane.UPKEEP, () -> {
                    if (!tryToResume()) {
                        resumeOnceOpen();
                    }
                })
                .runWithin(OPENING_POLL);
    }

    /** False while the database is still opening. */
    private synchronized boolean tryToResume() {
        if (database.isStarting() && !closed) {
            return false;
        }
        if (loaded.metaId() == UNREAD && !database.isClosing()) {
            guarded(this::reload);
        }
        return true;
    }

    private synchronized void appendInMemory(CapacityChange change) {
        List<CapacityChange> changes = new ArrayList<>(changes());
        changes.add(change);
        publish(new Loaded(loaded.metaId(), loaded.table(), loaded.dataId(), List.copyOf(changes), null));
    }

    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    private synchronized void reload() {
        if (closed || database.isStarting()) {
            return;
        }
        // The ids are taken first, so that a change made during the read causes another.
        long metaId = database.getModificationMetaId();
        Table table = CapacityTable.find(database);
        long dataId = dataId(table);
        Accelerator current = accelerator;
        if (current != null) {
            guarded(() -> current.schemaChanged(reservation));
        }
        boolean first = loaded.metaId() == UNREAD;
        boolean dropped = table == null && (loaded.table() != null || (first && Workload.isStored(database)));
        if (table == loaded.table() && !dropped && dataId == loaded.dataId()) {
            loaded = new Loaded(metaId, table, dataId, loaded.changes(), loaded.fault());
            return;
        }
        List<CapacityChange> changes = List.of();
        String fault = null;
        try {
            changes = table == null ? List.of() : CapacityTable.read(database, table);
        } catch (DbException | IllegalArgumentException e) {
            fault = "The reservation in " + CapacityTable.NAME + " cannot be read: " + e.getMessage();
            LoggerFactory.getLogger(Capacity.class).warn(fault);
        }
        publish(new Loaded(metaId, table, dataId, changes, fault));
        if (dropped) {
            guarded(() -> state.workload().forgetAll());
        }
        // After the first reading, only a statement that writes leads here.
        if (!first) {
            guarded(() -> state.workload().removeFromStore());
        }
    }

    /** Other threads wait in {@link #reload} until the change is in force. */
    private void publish(Loaded next) {
        apply(next.changes());
        loaded = next;
    }

    private void apply(List<CapacityChange> changes) {
        Reservation next = changes.isEmpty()
                ? Reservation.NONE
                : changes.get(changes.size() - 1).reservation();
        if (next.equals(reservation)) {
            return;
        }
        guarded(() -> notifyAccelerator(next));
        reservation = next;
        // Nothing is compiled before the first reading.
        if (loaded.metaId() != UNREAD) {
            state.invalidateStatements();
        }
    }

    /** Every statement and the closing of the store pass through here, and H2 must keep working. */
    private void guarded(Runnable notification) {
        try {
            notification.run();
        } catch (RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(Capacity.class)
                    .error("BI Engine's accelerator failed to follow the reservation", e);
        }
    }

    private void notifyAccelerator(Reservation next) {
        Accelerator current = accelerator;
        if (next.isActive() && current == null) {
            Accelerator created = acceleratorFactory.apply(database, next);
            accelerator = created;
            created.start(loaded.metaId() == UNREAD);
        } else if (current != null && next.isActive()) {
            current.reservationChanged(next);
        } else if (current != null) {
            accelerator = null;
            current.close();
            if (!closed) {
                state.workload().forgetTables();
            }
        }
    }

    private static long dataId(@Nullable Table table) {
        return table == null ? 0 : table.getMaxDataModificationId();
    }
}
