package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.ColumnReference;
import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.table.TableFilter;

/** Finds the columns that queries and expressions read. */
final class References {
    private final IdentityHashMap<Query, Set<ColumnReference>> outer = new IdentityHashMap<>();

    static FromClause fromClause(Select select) {
        FromClause from = select instanceof FromClause.Holder holder ? holder.fromClause() : null;
        if (from == null) {
            throw DeclinedException.unsupported(
                    "A query that was compiled before acceleration was turned on, or has a faulty join condition,");
        }
        return from;
    }

    static ColumnReference of(ExpressionColumn column) {
        if (column.getTableFilter() == null || column.getColumn().getColumnId() < 0) {
            throw DeclinedException.unsupported(
                    column.getTableFilter() == null ? "A column that belongs to no table" : "The column _ROWID_");
        }
        return new ColumnReference(column.getTableFilter(), column.getColumn().getColumnId());
    }

    /** Every column that a SELECT's expressions and their subqueries read of its own tables or of outer ones. */
    Set<ColumnReference> readBy(Select select) {
        Set<ColumnReference> columns = new LinkedHashSet<>();
        select.getExpressions().forEach(expression -> collect(expression, columns));
        fromClause(select).conditions().forEach(condition -> collect(condition, columns));
        return columns;
    }

    /** The columns of outer queries that a query reads. */
    Set<ColumnReference> outerOf(Query query) {
        Set<ColumnReference> columns = outer.get(query);
        if (columns == null) {
            columns = new LinkedHashSet<>();
            if (query instanceof SelectUnion union) {
                columns.addAll(outerOf(union.getLeft()));
                columns.addAll(outerOf(union.getRight()));
            } else if (query instanceof Select select) {
                List<TableFilter> own = fromClause(select).tables();
                columns.addAll(readBy(select));
                columns.removeIf(column -> own.contains(column.filter()));
            }
            outer.put(query, columns);
        }
        return columns;
    }

    /** The columns that one node reads itself: a column's own, or the outer ones of the subquery that it holds. */
    Set<ColumnReference> readDirectlyBy(Expression node) {
        if (node instanceof ExpressionColumn column) {
            return Set.of(of(column));
        }
        Query subquery = ExpressionAccess.subqueryOf(node);
        return subquery == null ? Set.of() : outerOf(subquery);
    }

    private void collect(Expression expression, Set<ColumnReference> columns) {
        Trees.visit(expression, node -> {
            columns.addAll(readDirectlyBy(node));
            return true;
        });
    }
}
