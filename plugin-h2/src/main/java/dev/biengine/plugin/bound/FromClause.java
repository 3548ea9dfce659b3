package dev.biengine.plugin.bound;

import dev.biengine.plugin.internals.QueryAccess;
import java.util.List;
import java.util.stream.Stream;
import org.h2.api.ErrorCode;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.message.DbException;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT's FROM and WHERE, which H2's planner rearranges in place.
 *
 * @param chains the comma-separated parts, each a list of items that are joined from left to right
 */
public record FromClause(
        List<List<FromItem>> chains, @Nullable Expression where) {
    /** A SELECT that can tell how its FROM stood. */
    public interface Holder {
        /** Null if the query was compiled while nothing could be accelerated, or has a faulty join condition. */
        @Nullable
        FromClause fromClause();
    }

    /**
     * Call between H2's typing of the query's expressions and its planning. Null if H2 refuses a join condition: it raises
     * that error itself when it plans the query, and for a derived table that is never read it may never do so.
     */
    public static @Nullable FromClause capture(Select select) {
        try {
            return new FromClause(
                    QueryAccess.topFilters(select).stream()
                            .map(filter -> FromItem.chain(filter, select.getSession()))
                            .toList(),
                    select.getCondition());
        } catch (DbException e) {
            if (e.getErrorCode() == ErrorCode.STATEMENT_WAS_CANCELED) {
                throw e;
            }
            return null;
        }
    }

    /** The filters of the tables, views and derived tables. */
    public List<TableFilter> tables() {
        return items().filter(item -> item.nested().isEmpty())
                .map(FromItem::filter)
                .toList();
    }

    /** WHERE and every ON. */
    public List<Expression> conditions() {
        return Stream.concat(Stream.ofNullable(where), items().flatMap(item -> Stream.ofNullable(item.on())))
                .toList();
    }

    private Stream<FromItem> items() {
        return chains.stream().flatMap(List::stream).flatMap(FromItem::flatten);
    }
}
