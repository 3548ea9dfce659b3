package dev.biengine.parser.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code PARTITION BY} and {@code CLUSTER BY}, with the names that H2 stores for the columns. */
public record Layout(@Nullable Partitioning partitioning, List<String> clusterBy) {
    /**
     * The expression after {@code PARTITION BY}. Its two forms have {@code %s} for the column.
     *
     * @param written in GoogleSQL
     * @param bucket in H2's SQL: a value that is equal within a partition, and sorts the partitions
     * @param byRange whether the column holds numbers rather than dates or timestamps
     */
    public record Partitioning(String column, String written, String bucket, boolean byRange) {}

    public boolean isEmpty() {
        return partitioning == null && clusterBy.isEmpty();
    }

    /** Both clauses, in a form that parses to this layout. */
    public String sql() {
        List<String> clauses = new ArrayList<>();
        if (partitioning != null) {
            clauses.add("PARTITION BY " + partitioning.written().formatted(ObjectName.quote(partitioning.column())));
        }
        if (!clusterBy.isEmpty()) {
            clauses.add(
                    "CLUSTER BY " + clusterBy.stream().map(ObjectName::quote).collect(Collectors.joining(", ")));
        }
        return String.join(" ", clauses);
    }
}
