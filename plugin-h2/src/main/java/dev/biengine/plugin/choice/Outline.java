package dev.biengine.plugin.choice;

import java.util.List;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.expression.Expression;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;

/** What decides the time that H2 takes for a query. Immutable, so that sessions can share a view's. */
sealed interface Outline {
    /**
     * A SELECT.
     *
     * @param conditions the parts of WHERE and ON that AND joins
     * @param conditionSources for each of those, a bit for each source that it reads
     * @param empty whether a condition is always false
     */
    record Block(
            Select select,
            List<Source> sources,
            List<Expression> conditions,
            List<Long> conditionSources,
            List<Nested> subqueries,
            boolean empty)
            implements Outline {}

    record SetOperation(SelectUnion union, Outline left, Outline right) implements Outline {}

    /** Rows that come from no stored table. */
    record Generated(double rows) implements Outline {}

    /**
     * An item of FROM.
     *
     * @param query what yields its rows; null for a stored table
     * @param outer whether H2 must read it after all the items before it
     */
    record Source(
            TableFilter filter,
            @Nullable Outline query,
            List<IndexRanges> indexes,
            List<Restriction> restrictions,
            boolean outer) {
        Table table() {
            return filter.getTable();
        }
    }

    /** A subquery in an expression. */
    record Nested(Outline query, boolean correlated, boolean needsOneRow) {}
}
