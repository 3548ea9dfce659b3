package dev.biengine.accelerator.storage;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.load.Admission;
import dev.biengine.accelerator.storage.load.OpenColumns;
import dev.biengine.accelerator.storage.load.Selection;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.source.SourceTable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Opens a table's columns for a scan, and loads those that are missing. Thread-safe.
 *
 * <p>A read whose rows and columns are resident waits for nobody. One at a time loads, under another lock than that of
 * refreshing, so that a long load does not hold up a short refresh.
 */
final class TableReader {
    private final ColumnCache cache;
    private final SourceTable source;
    private final Columns table;
    private final TableRefresher refresher;
    private final Refusals refusals;
    private final Semaphore loading = new Semaphore(1, true);

    TableReader(ColumnCache cache, SourceTable source, Columns table, TableRefresher refresher, Refusals refusals) {
        this.cache = cache;
        this.source = source;
        this.table = table;
        this.refresher = refresher;
        this.refusals = refusals;
    }

    /**
     * Records the use of the columns at the time {@code now}.
     *
     * @throws ReservationFullException if not even their dictionaries and the manifest fit
     */
    OpenColumns open(ReadRequest request, long now) {
        for (int column : request.columns()) {
            table.usage(column).record(now);
        }
        Limit evictedFor = table.evictedFor(request.columns());
        try (Admission admission = cache.newAdmission()) {
            OpenColumns resident = openResident(request, admission, now);
            OpenColumns open = resident != null ? resident : loadMissing(request, admission, now);
            if (admission.hasStored()) {
                table.noteLoad(request.columns());
                if (evictedFor != null) {
                    cache.noteReload(source.name(), evictedFor, request.context());
                }
            }
            return open;
        }
    }

    /** Runs a task that no load may overlap, unless one is running. */
    void unlessLoading(Runnable task) {
        if (loading.tryAcquire()) {
            try {
                task.run();
            } finally {
                loading.release();
            }
        }
    }

    /** Whether a statement is waiting to load or refresh. */
    boolean isWaitedFor() {
        return loading.hasQueuedThreads() || refresher.isWaitedFor();
    }

    /** Whether somebody is loading or refreshing, or waiting to. */
    boolean isBusy() {
        return loading.availablePermits() == 0 || refresher.isRefreshing() || isWaitedFor();
    }

    private @Nullable OpenColumns openResident(ReadRequest request, Admission admission, long now) {
        try (Version version = refresher.versionOf(request, admission);
                Selection selection = selectionOf(version, request)) {
            selection.select(now);
            OpenColumns pinned = selection.pin();
            return pinned == null ? null : holdOrStream(pinned, selection, request);
        }
    }

    private OpenColumns loadMissing(ReadRequest request, Admission admission, long now) {
        StatementContext context = request.context();
        Waiting.acquire(loading, context::checkCancelled);
        // Whoever held the lock may have loaded these very columns, into another version.
        try (Version version = refresher.versionOf(request, admission);
                Selection selection = selectionOf(version, request)) {
            selection.select(now);
            if (refusals.attempt(
                    request, selection.rowCount(), cache.room(), () -> selection.load(admission, context))) {
                refresher.keepOnly(version, request);
            }
            return requireNonNull(holdOrStream(selection.pin(), selection, request));
        } finally {
            loading.release();
        }
    }

    private Selection selectionOf(Version version, ReadRequest request) {
        return new Selection(table, version, request.tree(), request.columns(), request.pruner());
    }

    /** Takes over the pinned chunks, if there are any. */
    private @Nullable OpenColumns holdOrStream(@Nullable OpenColumns pinned, Selection selection, ReadRequest request) {
        boolean holds = false;
        try {
            if (!request.warming()) {
                source.scanned(request.columns(), selection.demands());
            }
            holds = pinned != null && cache.mayHold(pinned.heldBytes() + selection.manifestBytes());
            return holds ? pinned : selection.stream(request.context());
        } finally {
            if (pinned != null && !holds) {
                pinned.close();
            }
        }
    }
}
