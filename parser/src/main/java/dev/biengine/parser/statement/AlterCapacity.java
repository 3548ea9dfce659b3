package dev.biengine.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER BI_CAPACITY … SET OPTIONS}. A null component was left out and keeps its value; an option set to NULL is
 * zero or empty.
 */
public record AlterCapacity(
        @Nullable String project,
        @Nullable String location,
        @Nullable Long sizeBytes,
        @Nullable List<TablePath> preferredTables)
        implements Statement {}
