package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.AnalysisAccess;
import dev.biengine.plugin.internals.ExpressionAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.ExpressionList;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.expression.condition.Comparison;
import org.h2.table.Column;
import org.h2.table.TableFilter;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/**
 * Declines the queries on which H2 strays from SQL. What it gives instead depends on its plan, so only H2 itself can give
 * the answer that its users get today.
 */
final class Deviations {
    private Deviations() {}

    static void check(Query query, Constants constants) {
        if (query.isFetchPercent() && query.hasOrder() && !query.isWithTies()) {
            // H2 takes the percentage for the number of rows to sort, and returns the others in no order.
            throw DeclinedException.unsupported("FETCH PERCENT after ORDER BY, without WITH TIES,");
        }
        if (query instanceof Select select && select.isGroupQuery()) {
            checkKeysAreNotReused(select, constants);
            if (select.isQuickAggregateQuery()) {
                checkQuickAggregates(select);
            }
            if (QueryAccess.groupIndexes(select).length == 0
                    && select.isWindowQuery()
                    && QueryAccess.havingIndex(select) >= 0) {
                // Where HAVING removes the only group, H2 puts an empty one in its place.
                throw DeclinedException.unsupported("A window function with HAVING but no GROUP BY");
            }
        }
    }

    /** Where H2 answers from a table's size or from an index, it overlooks a FILTER and leaves a CHAR its padding. */
    private static void checkQuickAggregates(Select select) {
        select.getExpressions()
                .forEach(expression -> Trees.visit(expression, node -> {
                    if (node instanceof AbstractAggregate aggregate && aggregate.getFilterCondition() != null) {
                        throw DeclinedException.unsupported(
                                "A constant FILTER on an aggregate that H2 reads off an index");
                    }
                    if (node instanceof Aggregate && node.getType().getValueType() == Value.CHAR) {
                        throw DeclinedException.unsupported("An aggregate of a CHAR that H2 reads off an index");
                    }
                    return true;
                }));
    }

    /** With an index, H2 looks for the subquery's values, and so finds nothing where there are none. */
    static void checkQuantified(ExpressionAccess.Quantified predicate, Query subquery) {
        if (predicate.not()
                || predicate.compareType() != Comparison.EQUAL
                || !(predicate.left() instanceof ExpressionColumn column)) {
            return;
        }
        if (predicate.all()) {
            throw DeclinedException.unsupported("A column's comparison with = ALL");
        }
        if (mayMeetTwice(column.getType(), subquery.getExpressions().get(0).getType()) && leadsAnIndex(column)) {
            throw DeclinedException.unsupported("An indexed column IN a subquery of a finer type");
        }
    }

    /** IN searches the subquery's values in their own order, and so misses texts that it compares in another. */
    static void checkSearch(TypeInfo values, TypeInfo compared) {
        if (DataType.isCharacterStringType(values.getValueType()) && compared.getValueType() != values.getValueType()) {
            throw DeclinedException.unsupported("IN with a subquery whose texts are compared as another type");
        }
    }

    /** H2 converts each value to the column's type to look it up, and returns a row as often as it is found. */
    private static boolean mayMeetTwice(TypeInfo column, TypeInfo values) {
        int key = column.getValueType();
        int sought = values.getValueType();
        if (key == sought || !DataType.hasTotalOrdering(key)) {
            return false;
        }
        if (DataType.isNumericType(key) && DataType.isNumericType(sought)) {
            boolean whole = sought <= Value.BIGINT || (sought == Value.NUMERIC && values.getScale() == 0);
            return !whole && ReleaseAccess.looksUpFractionsAsIntegers();
        }
        return Value.getHigherOrder(key, sought) != key;
    }

    private static boolean leadsAnIndex(ExpressionColumn reference) {
        TableFilter filter = reference.getTableFilter();
        Column column = reference.getColumn();
        return filter != null
                && ReleaseAccess.indexes(filter.getTable()).stream()
                        .anyMatch(index -> !index.getIndexType().isScan() && index.isFirstColumn(column));
    }

    /** Where H2 offers a row to the indexes of every table, it fails on fields that are not that table's columns. */
    static void checkInList(Expression predicate) {
        if (ReleaseAccess.looksUpRowsInEveryTable()
                && !ExpressionAccess.isNegated(predicate)
                && predicate.getSubexpression(0) instanceof ExpressionList row
                && !row.isArray()
                && !Trees.children(row).stream().allMatch(Deviations::isColumnOfOnlyTable)) {
            throw DeclinedException.unsupported("On this release of H2, IN with a row in a join or of computed fields");
        }
    }

    private static boolean isColumnOfOnlyTable(Expression field) {
        return field instanceof ExpressionColumn column
                && column.getTableFilter() != null
                && References.fromClause(column.getTableFilter().getSelect())
                                .tables()
                                .size()
                        == 1;
    }

    /**
     * H2 drops a constant from an aggregate's ORDER BY after it has numbered the window's keys, and then sorts by the
     * wrong ones. The text of a plan gives every LISTAGG an ORDER BY.
     */
    static void checkWindow(AbstractAggregate any, boolean inTable) {
        if (any instanceof Aggregate aggregate && aggregate.getOverCondition().getOrderBy() != null) {
            int arguments = AnalysisAccess.arguments(aggregate).size();
            int firstKey = arguments + (aggregate.getFilterCondition() == null ? 0 : 1);
            if (AnalysisAccess.windowSort(aggregate).getQueryColumnIndexes()[0] != firstKey
                    || (inTable && aggregate.getAggregateType() == AggregateType.LISTAGG && arguments == 1)) {
                throw DeclinedException.unsupported(
                        "A list over an ordered window, with a constant order or in a derived table,");
            }
        }
    }

    /**
     * An alias in HAVING or QUALIFY stands for the very nodes that compute the key. H2 then reads each row's key from
     * the group of the row before, and fails as soon as they differ.
     */
    private static void checkKeysAreNotReused(Select select, Constants constants) {
        List<Expression> expressions = select.getExpressions();
        Set<Expression> keys = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int index : QueryAccess.groupIndexes(select)) {
            keys.add(expressions.get(index).getNonAliasExpression());
        }
        for (int index : new int[] {QueryAccess.havingIndex(select), QueryAccess.qualifyIndex(select)}) {
            if (index >= 0 && !keys.contains(expressions.get(index))) {
                Trees.visit(expressions.get(index), node -> {
                    if (keys.contains(node) && !constants.isConstant(node)) {
                        throw DeclinedException.unsupported("The alias of a GROUP BY key in HAVING or QUALIFY");
                    }
                    return !(node instanceof AbstractAggregate aggregate && aggregate.getOverCondition() == null);
                });
            }
        }
    }
}
