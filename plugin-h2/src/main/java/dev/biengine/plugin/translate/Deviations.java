package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.AnalysisAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.expression.Expression;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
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
        if (query instanceof SelectUnion union
                && union.getUnionType() == SelectUnion.UnionType.INTERSECT
                && !union.isStandardDistinct()) {
            checkIntersection(union);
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

    /** IN searches the subquery's values in their own order, and so misses texts that it compares in another. */
    static void checkSearch(TypeInfo values, TypeInfo compared) {
        if (DataType.isCharacterStringType(values.getValueType()) && compared.getValueType() != values.getValueType()) {
            throw DeclinedException.unsupported("IN with a subquery whose texts are compared as another type");
        }
    }

    /** Without a session, H2 has no time zone and no current date to convert a time with. */
    static void checkTimeSearch(TypeInfo tested, TypeInfo values) {
        int first = tested.getValueType();
        int second = values.getValueType();
        if (ReleaseAccess.searchesSubqueriesWithoutSession()
                && ComparisonTypes.common(tested, values) != null
                && (DataType.isDateTimeType(first) || DataType.isDateTimeType(second))) {
            throw DeclinedException.unsupported("On this release of H2, IN with a subquery that converts times");
        }
    }

    /** INTERSECT drops the duplicates of its right side as it reads that side, if at all, and converts it afterwards. */
    private static void checkIntersection(SelectUnion intersection) {
        Query right = intersection.getRight();
        boolean keepsDuplicates = !givesDistinctRows(right)
                && (right.isAnyDistinct() || right.getOffset() != null || right.getFetch() != null);
        for (int column = 0; column < right.getColumnCount(); column++) {
            int from = right.getExpressions().get(column).getType().getValueType();
            int to = intersection.getExpressions().get(column).getType().getValueType();
            keepsDuplicates |= DataType.isCharacterStringType(from) && from != to && to != Value.VARCHAR;
        }
        if (keepsDuplicates) {
            throw DeclinedException.unsupported(
                    "INTERSECT whose right side has OFFSET, FETCH, DISTINCT ON or texts to convert");
        }
    }

    private static boolean givesDistinctRows(Query query) {
        if (query instanceof Select select && select.isGroupQuery() && !select.isStandardDistinct()) {
            return IntStream.of(QueryAccess.groupIndexes(select)).allMatch(key -> key < select.getColumnCount());
        }
        return query.isStandardDistinct()
                || (query instanceof SelectUnion union && union.getUnionType() != SelectUnion.UnionType.UNION_ALL);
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
