package dev.biengine.plugin.state;

import java.time.Instant;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code BI_CACHE}.
 *
 * @param lastUsed null if it has only been warmed
 */
public record CachedColumn(
        Table table,
        String name,
        String encoding,
        long rows,
        long bytes,
        long hits,
        @Nullable Instant lastUsed) {}
