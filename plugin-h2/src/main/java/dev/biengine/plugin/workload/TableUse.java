package dev.biengine.plugin.workload;

import dev.biengine.plugin.job.TableName;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * What queries have wanted of the tables that had one name.
 *
 * @param columns by name; empty if they only counted rows
 */
public record TableUse(TableName table, Instant lastUsed, Map<String, ColumnUse> columns) {
    TableUse followedBy(TableUse later) {
        Map<String, ColumnUse> all = new HashMap<>(columns);
        later.columns().forEach((name, use) -> all.merge(name, use, ColumnUse::followedBy));
        return new TableUse(table, later.lastUsed(), all);
    }

    TableUse since(Instant start) {
        Map<String, ColumnUse> recent = new HashMap<>(columns);
        recent.values().removeIf(use -> use.lastUsed().isBefore(start));
        return new TableUse(table, lastUsed, recent);
    }
}
