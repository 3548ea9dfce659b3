package dev.biengine.plugin.workload;

import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.plugin.job.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns that queries have lately wanted. They go by name, and so outlive their tables. Thread-safe. */
public final class TableUses {
    private static final int MAX_TABLES = 1000;
    /** Counted back from the latest query, so that a database that was closed for long forgets nothing. */
    private static final Duration MEMORY = Duration.ofDays(35);

    private final Map<TableName, TableUse> tables = new HashMap<>();
    private boolean hasNewColumns;

    /** Notes that a query wants a table, and these of its columns. */
    public synchronized void record(TableName table, Map<String, ColumnDemand> columns) {
        Instant now = Instant.now();
        Map<String, ColumnUse> uses = new HashMap<>();
        columns.forEach((name, demand) -> uses.put(name, new ColumnUse(demand, now, false)));
        TableUse known = tables.get(table);
        hasNewColumns |= known == null || !known.columns().keySet().containsAll(columns.keySet());
        tables.merge(table, new TableUse(table, now, uses), TableUse::followedBy);
        if (tables.size() > 2 * MAX_TABLES) {
            recent();
        }
    }

    synchronized void restore(TableUse stored) {
        tables.merge(stored.table(), stored, (recorded, earlier) -> earlier.followedBy(recorded));
    }

    /** The latest first. Forgets the others. */
    synchronized List<TableUse> recent() {
        List<TableUse> latestFirst = tables.values().stream()
                .sorted(Comparator.comparing(TableUse::lastUsed).reversed())
                .limit(MAX_TABLES)
                .toList();
        if (latestFirst.isEmpty()) {
            return latestFirst;
        }
        Instant start = latestFirst.get(0).lastUsed().minus(MEMORY);
        List<TableUse> recent = latestFirst.stream()
                .filter(use -> !use.lastUsed().isBefore(start))
                .map(use -> use.since(start))
                .toList();
        tables.clear();
        recent.forEach(use -> tables.put(use.table(), use));
        return recent;
    }

    /** Whether a column has come into use since {@link #toSave}. */
    synchronized boolean hasNewColumns() {
        return hasNewColumns;
    }

    synchronized List<TableUse> toSave() {
        hasNewColumns = false;
        return recent();
    }

    synchronized void clear() {
        tables.clear();
    }
}
