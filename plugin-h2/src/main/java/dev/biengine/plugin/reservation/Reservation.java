package dev.biengine.plugin.reservation;

import dev.biengine.parser.statement.TablePath;
import java.util.List;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * What {@code ALTER BI_CAPACITY} has set.
 *
 * @param project null until one is given
 * @param sizeBytes 0 turns acceleration off
 * @param preferredTables empty makes every table eligible
 */
public record Reservation(@Nullable String project, String location, long sizeBytes, List<TablePath> preferredTables) {
    public static final Reservation NONE = new Reservation(null, "us", 0, List.of());

    public boolean isActive() {
        return sizeBytes > 0;
    }

    /**
     * Whether the preferred list lets the table be cached. This looks up each entry; the answer holds until H2's
     * metadata modification id changes, so for as long as a statement stays compiled.
     */
    public boolean isEligible(Table table) {
        return preferredTables.isEmpty() || isPreferred(table);
    }

    /** Whether an entry of the list names or matches the table. */
    public boolean isPreferred(Table table) {
        return preferredTables.stream().anyMatch(path -> TablePaths.covers(path, table));
    }
}
