package dev.biengine.plugin.monitor;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.source.RowSpan;
import dev.biengine.plugin.job.JobHistory;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.workload.ColumnUse;
import dev.biengine.plugin.workload.TableSizes;
import dev.biengine.plugin.workload.TableUse;
import dev.biengine.plugin.workload.Workload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.h2.engine.Database;
import org.h2.mvstore.db.MVTable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the columns that were in use loaded again, after a restart and when their table is rebuilt. Thread-safe. */
final class WarmStarts {
    private static final Logger LOG = LoggerFactory.getLogger(WarmStarts.class);
    private static final int MAX_WATCHES = 2000;

    private final Database database;
    private final ColumnCache cache;
    private final TableSnapshots snapshots;
    private final Workload workload;
    private final JobHistory history;
    private final Map<TableName, RebuildWatch> watches = new ConcurrentHashMap<>();
    private Reservation reservation;
    private long truncations;

    WarmStarts(
            Database database,
            Reservation reservation,
            ColumnCache cache,
            TableSnapshots snapshots,
            Workload workload,
            JobHistory history) {
        this.database = database;
        this.reservation = reservation;
        this.cache = cache;
        this.snapshots = snapshots;
        this.workload = workload;
        this.history = history;
        truncations = history.truncations();
    }

    /** Once this has returned, nothing is requested for a table that is not eligible. */
    synchronized void follow(Reservation changed) {
        reservation = changed;
    }

    /** Starts to watch a table that a query uses, unless its name is watched already. */
    void watch(TableName name, MVTable table) {
        watches.computeIfAbsent(name, absent -> new RebuildWatch(table));
    }

    /** The tables that were used last come first. */
    void afterRestart() {
        long room = cache.limitBytes();
        for (TableUse use : workload.usedTables()) {
            MVTable table = use.table().find(database);
            watches.putIfAbsent(use.table(), new RebuildWatch(table));
            if (table != null) {
                room -= warm(table, use, room);
            }
        }
    }

    /** One look at each table, by one thread at a time. Returns whether some table needs another. */
    boolean afterRebuilds() {
        long earlier = truncations;
        truncations = history.truncations();
        long now = System.nanoTime();
        watches.forEach((name, watch) -> {
            MVTable table = name.find(database);
            if (table != null && watch.isDue(table, truncations != earlier, now)) {
                workload.usedTables().stream()
                        .filter(use -> use.table().equals(name))
                        .forEach(use -> warm(table, use, cache.limitBytes()));
            }
        });
        if (watches.size() > MAX_WATCHES) {
            watches.keySet()
                    .retainAll(
                            workload.usedTables().stream().map(TableUse::table).collect(Collectors.toSet()));
        }
        return watches.entrySet().stream()
                .anyMatch(watch ->
                        watch.getValue().awaitsPause() && watch.getKey().find(database) != null);
    }

    /**
     * Requests the columns that are expected to fit, the latest used first: warming evicts nothing, and a dictionary
     * that finds no room would end it. Returns what they take.
     */
    private synchronized long warm(MVTable table, TableUse use, long room) {
        if (!reservation.isActive() || !reservation.isEligible(table)) {
            return 0;
        }
        List<Map.Entry<String, ColumnUse>> latestFirst = use.columns().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparing(ColumnUse::lastUsed).reversed()))
                .toList();
        Map<String, RowSpan> columns = new HashMap<>();
        long bytes = TableSizes.manifestBytesFor(TableSnapshots.rootOf(table).getTotalCount());
        for (Map.Entry<String, ColumnUse> column : latestFirst) {
            long needed = column.getValue().demand().bytes();
            if (bytes + needed <= room) {
                bytes += needed;
                columns.put(column.getKey(), column.getValue().demand().rows());
            }
        }
        LOG.debug("Warming {} of {} in {}", columns.keySet(), use.table(), database.getName());
        snapshots.warm(table, columns);
        return columns.isEmpty() ? 0 : bytes;
    }
}
