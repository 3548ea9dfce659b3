package dev.biengine.parser.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ALTER BI_CAPACITY … ADD PREFERRED TABLES}, or {@code DROP}. A null component was left out. */
public record EditPreferredTables(
        @Nullable String project, @Nullable String location, boolean add, List<TablePath> tables)
        implements Statement {}
