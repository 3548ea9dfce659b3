package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.load.OpenColumns;
import dev.biengine.accelerator.storage.memory.ReservationFullException;
import dev.biengine.accelerator.storage.refresh.DictionaryRenewal;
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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A table's place in the cache: what statements, eviction, warming and the background task ask of it. Thread-safe. */
public final class CachedTable implements AutoCloseable {
    private static final long FOLLOW_NANOS = TimeUnit.MINUTES.toNanos(2);

    private final ColumnCache cache;
    private final SourceTable source;
    private final Columns table;
    private final VersionSet versions;
    private final DictionaryRenewal renewal;
    private final Usage usage = new Usage();
    private final Inventory inventory = new Inventory();
    private final Refusals refusals = new Refusals();
    private final Refusals failedWarmings = new Refusals();
    private final TableRefresher refresher;
    private final TableReader reader;
    private final AtomicInteger activeReads = new AtomicInteger();
    private volatile long followUntil = System.nanoTime();
    private volatile boolean closed;

    CachedTable(ColumnCache cache, SourceTable source, Columns table) {
        this.cache = cache;
        this.source = source;
        this.table = table;
        this.versions = new VersionSet(table);
        this.renewal = new DictionaryRenewal(table);
        this.refresher = new TableRefresher(cache, table, versions, refusals);
        this.reader = new TableReader(cache, source, table, refresher, refusals);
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
                ReadRequest request = new ReadRequest(tree, columns.clone(), pruner, context, false);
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

    /** Returns whether the chunk went. */
    boolean evict(Cell cell) {
        boolean evicted = cell.evict();
        if (evicted) {
            table.noteEviction(cell, table.reservation().limitMet());
        }
        return evicted;
    }

    void evictManifestIfBare() {
        if (activeReads.get() == 0 && cells().stream().noneMatch(Cell::isResident)) {
            versions.clear();
        }
    }

    private boolean needsFollowing() {
        return followUntil - System.nanoTime() > 0 && !versions.isEmpty();
    }

    void stopFollowing() {
        followUntil = System.nanoTime();
    }

    /** Whether a statement is waiting to load or refresh. */
    boolean isWaitedFor() {
        return reader.isWaitedFor();
    }

    /** Whether somebody is loading or refreshing, or waiting to. */
    boolean isBusy() {
        return reader.isBusy();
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
                if (warming.run((columns, pruner) -> read(new ReadRequest(tree, columns, pruner, context, true))
                        .close())) {
                    return;
                }
            } catch (InsufficientReservationException e) {
                context.checkCancelled();
            }
            failedWarmings.add(warming.columns(), rows, cache.limitBytes());
        });
    }

    /** One round of background work, which gives way to statements. Returns whether it leaves nothing for the next. */
    boolean follow(StatementContext context) {
        AtomicBoolean settled = new AtomicBoolean(true);
        if (!source.exists()) {
            close();
        } else if (needsFollowing() && activeReads.get() == 0) {
            source.readLatest(tree -> settled.set(follow(tree, context)));
        }
        return settled.get();
    }

    private boolean follow(RowTree tree, StatementContext context) {
        try (Version version = refresher.tryVersionOf(tree, context)) {
            if (version == null) {
                return false;
            }
            versions.forgetEndedReaders();
            // Asked first, since the host may save the root at any moment.
            boolean unsaved = tree.savesPages() && tree.position(tree.root()) == RowTree.UNSAVED;
            if (tree.savesPages()) {
                version.manifest().root().notePositions(tree);
            }
            reader.unlessLoading(() -> renewal.run(version, context));
            // A long statement goes on writing, and a transaction may end without one.
            return !unsaved && !version.manifest().hasWriters();
        }
    }

    /** Dictionaries that are too large as a whole may still fit for the segments that the tested columns leave. */
    private void summarizeIfRefused(ReadRequest request) {
        int[] tested =
                Arrays.stream(request.columns()).filter(request.pruner()::tests).toArray();
        if (tested.length > 0
                && tested.length < request.columns().length
                && refusals.covers(request.columns(), request.entryCount(), cache.room())) {
            read(request.withColumns(tested)).close();
        }
    }

    private TableData read(ReadRequest request) {
        // What has only been warmed is the first to go.
        long now = request.warming() ? Usage.NEVER : cache.tick();
        usage.record(now);
        activeReads.incrementAndGet();
        boolean succeeded = false;
        try {
            OpenColumns open = reader.open(request, now);
            succeeded = true;
            return cache.open(open, source.name(), request.context());
        } catch (ReservationFullException e) {
            throw cache.insufficientFor(source.name(), request.context());
        } finally {
            // The background task must not go on with a load that was cancelled.
            followUntil = System.nanoTime() + (succeeded ? FOLLOW_NANOS : 0);
            activeReads.decrementAndGet();
            cache.afterRead();
        }
    }
}
