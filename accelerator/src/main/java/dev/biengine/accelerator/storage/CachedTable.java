package dev.biengine.accelerator.storage;

import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.load.Admission;
import dev.biengine.accelerator.storage.load.OpenColumns;
import dev.biengine.accelerator.storage.load.Selection;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.memory.Waiting;
import dev.biengine.accelerator.storage.refresh.DictionaryRenewal;
import dev.biengine.accelerator.storage.refresh.Refresh;
import dev.biengine.accelerator.storage.segment.Cell;
import dev.biengine.accelerator.storage.segment.Columns;
import dev.biengine.accelerator.storage.segment.Edition;
import dev.biengine.accelerator.storage.segment.Usage;
import dev.biengine.accelerator.storage.segment.Version;
import dev.biengine.accelerator.storage.segment.VersionSet;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.accelerator.storage.source.RowTree;
import dev.biengine.accelerator.storage.source.SourceTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table's place in the cache. Thread-safe.
 *
 * <p>A statement whose rows and columns are resident waits for nobody. One at a time refreshes the table, and one at a
 * time loads missing columns, under separate locks, so that a long load does not hold up a short refresh.
 */
public final class CachedTable implements AutoCloseable {
    private static final long FOLLOW_NANOS = TimeUnit.MINUTES.toNanos(2);

    private record Request(RowTree tree, int[] columns, SegmentPruner pruner, StatementContext context) {
        Request withoutColumns() {
            return new Request(tree, new int[0], SegmentPruner.NONE, context);
        }
    }

    private final ColumnCache cache;
    private final SourceTable source;
    private final Columns table;
    private final VersionSet versions;
    private final DictionaryRenewal renewal;
    private final Usage usage = new Usage();
    private final Inventory inventory = new Inventory();
    private final Refusals refusals = new Refusals();
    private final Refusals failedWarmings = new Refusals();
    private final Semaphore refreshing = new Semaphore(1, true);
    private final Semaphore loading = new Semaphore(1, true);
    private final AtomicInteger activeLoads = new AtomicInteger();
    private volatile long followUntil = System.nanoTime();
    private volatile boolean closed;

    CachedTable(ColumnCache cache, SourceTable source, Columns table) {
        this.cache = cache;
        this.source = source;
        this.table = table;
        this.versions = new VersionSet(table.reservation());
        this.renewal = new DictionaryRenewal(table);
    }

    /** The table as a statement sees it. The tree must stay readable while the snapshot is used. */
    public TableSnapshot snapshot(RowTree tree) {
        return new TableSnapshot() {
            @Override
            public long estimatedRowCount() {
                return tree.entryCount(tree.root());
            }

            @Override
            public TableData load(int[] columns, SegmentPruner pruner, StatementContext context) {
                Request request = new Request(tree, columns.clone(), pruner, context);
                summarizeIfRefused(request);
                TableData data = read(request);
                inventory.countScan(request.columns());
                return data;
            }

            @Override
            public @Nullable Edition edition() {
                usage.record(cache.tick());
                followUntil = System.nanoTime() + FOLLOW_NANOS;
                try (Version version = versions.describing(tree)) {
                    return version == null ? null : version.edition();
                }
            }
        };
    }

    /** About how many rows have all of these columns resident. */
    public long residentRows(int[] columns) {
        try (Version version = versions.closestTo(null)) {
            return version == null ? 0 : version.residentRows(columns);
        }
    }

    /** Those of the latest committed rows that the cache has. */
    public List<ResidentColumn> residentColumns() {
        try (Version version = versions.closestTo(null)) {
            return version == null ? List.of() : inventory.of(version);
        }
    }

    public long manifestBytes() {
        try (Version version = versions.closestTo(null)) {
            return version == null ? 0 : version.manifest().root().bytes();
        }
    }

    /** Frees all that no statement is reading. A snapshot of the table still works, but caches nothing. */
    @Override
    public void close() {
        closed = true;
        versions.close();
        cache.forget(this);
    }

    public boolean isClosed() {
        return closed;
    }

    Usage usage() {
        return usage;
    }

    List<Cell> cells() {
        return versions.cells();
    }

    void evictManifestIfBare() {
        if (activeLoads.get() == 0 && cells().stream().noneMatch(Cell::isResident)) {
            versions.clear();
        }
    }

    boolean isEmpty() {
        return versions.isEmpty();
    }

    boolean needsFollowing() {
        return followUntil - System.nanoTime() > 0 && !versions.isEmpty();
    }

    void stopFollowing() {
        followUntil = System.nanoTime();
    }

    /** Whether a statement is waiting to load or refresh. */
    boolean isWaitedFor() {
        return loading.hasQueuedThreads() || refreshing.hasQueuedThreads();
    }

    /** Whether somebody is loading or refreshing, or waiting to. */
    boolean isBusy() {
        return loading.availablePermits() == 0 || refreshing.availablePermits() == 0 || isWaitedFor();
    }

    /** A warming that did not fit is not tried again for a while, since it reads the table for nothing. */
    void warm(Map<Integer, RowSpan> wanted, StatementContext context) {
        source.readLatest(tree -> {
            Warming warming = new Warming(table, versions, wanted);
            long rows = tree.entryCount(tree.root());
            if (failedWarmings.covers(warming.columns(), rows, cache.limitBytes())) {
                return;
            }
            try {
                if (warming.run((columns, pruner) ->
                        read(new Request(tree, columns, pruner, context)).close())) {
                    return;
                }
            } catch (InsufficientReservationException e) {
                context.checkCancelled();
            }
            failedWarmings.add(warming.columns(), rows, cache.limitBytes());
        });
    }

    /** One round of background work. It gives way to statements. */
    void follow(StatementContext context) {
        if (!source.exists()) {
            close();
        } else if (needsFollowing() && activeLoads.get() == 0) {
            source.readLatest(tree -> follow(tree, context));
        }
    }

    private void follow(RowTree tree, StatementContext context) {
        try (Version version = followed(tree, context)) {
            if (version == null) {
                return;
            }
            versions.forgetEndedReaders();
            if (tree.savesPages()) {
                version.manifest().root().notePositions(tree);
            }
            if (loading.tryAcquire()) {
                try {
                    renewal.run(version, context);
                } finally {
                    loading.release();
                }
            }
        }
    }

    /** Null if a statement is refreshing the table, or it has been evicted. */
    private @Nullable Version followed(RowTree tree, StatementContext context) {
        if (!refreshing.tryAcquire()) {
            return null;
        }
        try (Admission admission = cache.newAdmission()) {
            Version known = versions.describing(tree);
            return known != null || versions.isEmpty()
                    ? known
                    : refresh(new Request(tree, new int[0], SegmentPruner.NONE, context), admission);
        } finally {
            refreshing.release();
        }
    }

    /** Dictionaries that are too large as a whole may still fit for the segments that the tested columns leave. */
    private void summarizeIfRefused(Request request) {
        RowTree tree = request.tree();
        int[] tested =
                Arrays.stream(request.columns()).filter(request.pruner()::tests).toArray();
        if (tested.length > 0
                && tested.length < request.columns().length
                && refusals.covers(request.columns(), tree.entryCount(tree.root()), cache.room())) {
            read(new Request(tree, tested, request.pruner(), request.context())).close();
        }
    }

    private TableData read(Request request) {
        // What has only been warmed is the first to go.
        long now = Warmer.isCurrentThread() ? Usage.NEVER : cache.tick();
        usage.record(now);
        for (int column : request.columns()) {
            table.usage(column).record(now);
        }
        activeLoads.incrementAndGet();
        boolean succeeded = false;
        try (Admission admission = cache.newAdmission()) {
            OpenColumns resident = openResident(request, admission, now);
            OpenColumns open = resident != null ? resident : loadMissing(request, admission, now);
            succeeded = true;
            return cache.open(open, source.name());
        } catch (ReservationFullException e) {
            throw cache.insufficientFor(source.name());
        } finally {
            // The background task must not go on with a load that was cancelled.
            followUntil = System.nanoTime() + (succeeded ? FOLLOW_NANOS : 0);
            activeLoads.decrementAndGet();
            cache.afterRead();
        }
    }

    private @Nullable OpenColumns openResident(Request request, Admission admission, long now) {
        try (Version version = versionOf(request, admission);
                Selection selection = selectionOf(version, request)) {
            selection.select(now);
            OpenColumns pinned = selection.pin();
            return pinned == null ? null : holdOrStream(pinned, selection, request);
        }
    }

    private OpenColumns loadMissing(Request request, Admission admission, long now) {
        StatementContext context = request.context();
        Waiting.acquire(loading, context::checkCancelled);
        // Whoever held the lock may have loaded these very columns, into another version.
        try (Version version = versionOf(request, admission);
                Selection selection = selectionOf(version, request)) {
            selection.select(now);
            if (unlessRefused(request.columns(), selection.rowCount(), () -> selection.load(admission, context))) {
                // Versions made meanwhile lack the new columns in each segment that changed.
                Waiting.acquire(refreshing, context::checkCancelled);
                try {
                    versions.keep(version, request.tree().privateReader(), true);
                } finally {
                    refreshing.release();
                }
            }
            return requireNonNull(holdOrStream(selection.pin(), selection, request));
        } finally {
            loading.release();
        }
    }

    private Selection selectionOf(Version version, Request request) {
        return new Selection(table, version, request.tree(), request.columns(), request.pruner());
    }

    private @Nullable OpenColumns holdOrStream(@Nullable OpenColumns pinned, Selection selection, Request request) {
        if (!Warmer.isCurrentThread()) {
            source.scanned(request.columns(), selection.demands());
        }
        if (pinned != null && cache.mayHold(pinned.heldBytes() + selection.manifestBytes())) {
            return pinned;
        }
        try (pinned) {
            return selection.stream(request.context());
        }
    }

    /** The version with just the tree's rows. Rows that must be read anyway get the wanted columns on the way. */
    private Version versionOf(Request request, Admission admission) {
        Version known = versions.describing(request.tree());
        if (known != null) {
            return known;
        }
        Waiting.acquire(refreshing, request.context()::checkCancelled);
        try {
            known = versions.describing(request.tree());
            return known != null ? known : refreshOrShed(request, admission);
        } finally {
            refreshing.release();
        }
    }

    /** Starts again with only the wanted columns if the table, once refreshed, does not fit. */
    private Version refreshOrShed(Request request, Admission admission) {
        long rows = request.tree().entryCount(request.tree().root());
        if (!versions.isEmpty()) {
            boolean refused = refusals.covers(request.columns(), rows, cache.room());
            try {
                return refresh(refused ? request.withoutColumns() : request, admission);
            } catch (ReservationFullException e) {
                if (Warmer.isCurrentThread()) {
                    throw e;
                }
                // A table that has outgrown the reservation would fail here on every attempt.
                versions.clear();
                admission.close();
            }
        }
        return unlessRefused(request.columns(), rows, () -> refresh(request, admission));
    }

    private Version refresh(Request request, Admission admission) {
        RowTree.PrivateReader reader = request.tree().privateReader();
        Version base = versions.closestTo(reader);
        boolean wasCached = base != null;
        Version made;
        try {
            int[] others = base != null ? base.residentColumns() : new int[0];
            int[] columns = IntStream.concat(Arrays.stream(request.columns()), Arrays.stream(others))
                    .distinct()
                    .toArray();
            Refresh refresh = new Refresh(base, request.tree(), table, request.context());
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

    private <T> T unlessRefused(int[] columns, long rows, Supplier<T> load) {
        long room = cache.room();
        if (refusals.covers(columns, rows, room)) {
            throw new ReservationFullException();
        }
        try {
            return load.get();
        } catch (ReservationFullException e) {
            // A statement may evict, and so may fit where warming did not.
            if (!Warmer.isCurrentThread()) {
                refusals.add(columns, rows, room);
            }
            throw e;
        }
    }
}
