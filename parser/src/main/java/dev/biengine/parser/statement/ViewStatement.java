package dev.biengine.parser.statement;

import java.util.List;

/** A statement on a materialized view. */
public sealed interface ViewStatement extends Statement {
    ObjectName name();

    /**
     * {@code CREATE MATERIALIZED VIEW}.
     *
     * @param layoutColumns those that PARTITION BY and CLUSTER BY name
     * @param query for H2 to parse
     */
    record Create(
            ObjectName name,
            boolean orReplace,
            boolean ifNotExists,
            List<String> layoutColumns,
            ViewOptions options,
            String query)
            implements ViewStatement {}

    /** {@code ALTER MATERIALIZED VIEW … SET OPTIONS}. */
    record Alter(ObjectName name, boolean ifExists, ViewOptions.Change options) implements ViewStatement {}

    /** {@code DROP MATERIALIZED VIEW}. */
    record Drop(ObjectName name, boolean ifExists) implements ViewStatement {}

    /** {@code REFRESH MATERIALIZED VIEW}, or {@code CALL BQ.REFRESH_MATERIALIZED_VIEW}. */
    record Refresh(ObjectName name) implements ViewStatement {}
}
