package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.load.Admission;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.storage.refresh.Refresh;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.segment.VersionSet;
import dev.biengine.accelerator.storage.source.RowTree;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the versions of a table that its readers' trees show, one at a time. Thread-safe. */
final class TableRefresher {
    private final ColumnCache cache;
    private final Columns table;
    private final VersionSet versions;
    private final Refusals refusals;
    private final Semaphore lock = new Semaphore(1, true);

    TableRefresher(ColumnCache cache, Columns table, VersionSet versions, Refusals refusals) {
        this.cache = cache;
        this.table = table;
        this.versions = versions;
        this.refusals = refusals;
    }

    /** The version with just the tree's rows. Rows that must be read anyway get the wanted columns on the way. */
    Version versionOf(ReadRequest request, Admission admission) {
        Version known = versions.describing(request.tree());
        if (known != null) {
            return known;
        }
        Waiting.acquire(lock, request.context()::checkCancelled);
        try {
            known = versions.describing(request.tree());
            return known != null ? known : refreshOrShed(request, admission);
        } finally {
            lock.release();
        }
    }

    /** Waits for nobody. Null if a statement is refreshing the table, or it has been evicted. */
    @Nullable
    Version tryVersionOf(RowTree tree, StatementContext context) {
        if (!lock.tryAcquire()) {
            return null;
        }
        try (Admission admission = cache.newAdmission()) {
            Version known = versions.describing(tree);
            return known != null || versions.isEmpty()
                    ? known
                    : refresh(ReadRequest.ofNoColumns(tree, context), admission);
        } finally {
            lock.release();
        }
    }

    /** For a version that has gained columns, which those made meanwhile lack in each segment that changed. */
    void keepOnly(Version version, ReadRequest request) {
        Waiting.acquire(lock, request.context()::checkCancelled);
        try {
            versions.keep(version, request.tree().privateReader(), true);
        } finally {
            lock.release();
        }
    }

    boolean isWaitedFor() {
        return lock.hasQueuedThreads();
    }

    boolean isRefreshing() {
        return lock.availablePermits() == 0;
    }

    /** Starts again with only the wanted columns if the table, once refreshed, does not fit. */
    private Version refreshOrShed(ReadRequest request, Admission admission) {
        if (!versions.isEmpty()) {
            boolean refused = refusals.covers(request.columns(), request.entryCount(), cache.room());
            try {
                return refresh(
                        refused ? ReadRequest.ofNoColumns(request.tree(), request.context()) : request, admission);
            } catch (ReservationFullException e) {
                if (request.warming()) {
                    throw e;
                }
                // A table that has outgrown the reservation would fail here on every attempt.
                versions.clear();
                admission.close();
            }
        }
        return refusals.attempt(request, request.entryCount(), cache.room(), () -> refresh(request, admission));
    }

    private Version refresh(ReadRequest request, Admission admission) {
        RowTree.PrivateReader reader = request.tree().privateReader();
        Version base = versions.closestTo(reader);
        boolean wasCached = base != null;
        Version made;
        try (QueryMemory passing = request.context().newStage()) {
            int[] others = base != null ? base.residentColumns() : new int[0];
            int[] columns = IntStream.concat(Arrays.stream(request.columns()), Arrays.stream(others))
                    .distinct()
                    .toArray();
            Refresh refresh = new Refresh(base, request.tree(), table, request.context(), passing);
            if (base != null && !refresh.keepsRows()) {
                // As after TRUNCATE. The old rows and their dictionaries make room for the new.
                versions.forget(reader);
                base.close();
                base = null;
            }
            made = refresh.run(columns, request.pruner(), admission, partial -> keepPartial(partial, reader));
        } finally {
            if (base != null) {
                base.close();
            }
        }
        try {
            versions.keep(made, reader, false);
            if (wasCached) {
                cache.countRefresh();
            }
            return made;
        } catch (RuntimeException | Error e) {
            made.close();
            throw e;
        }
    }

    /** The next statement goes on from here. */
    private void keepPartial(Version partial, RowTree.@Nullable PrivateReader reader) {
        try {
            versions.keep(partial, reader, false);
        } catch (ReservationFullException e) {
            // The statement must end with the error that stopped it.
        }
    }
}
