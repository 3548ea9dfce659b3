package dev.biengine.plugin.choice;

import dev.biengine.plugin.choice.Outline.Block;
import dev.biengine.plugin.choice.Outline.Generated;
import dev.biengine.plugin.choice.Outline.Nested;
import dev.biengine.plugin.choice.Outline.SetOperation;
import dev.biengine.plugin.choice.Outline.Source;
import dev.biengine.plugin.choice.Work.Basis;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.safety.Inspection;
import java.util.ArrayList;
import java.util.List;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.engine.Constants;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.jspecify.annotations.Nullable;

/**
 * Estimates one execution in H2. In doubt it favours H2: that error loses nothing against H2, and is found out by timing.
 * It ignores OFFSET, so that all pages of a query get one estimate.
 */
final class H2Estimate {
    private static final double NO_LIMIT = Double.POSITIVE_INFINITY;
    /** Views on views multiply the parts to estimate. A query with more is no look-up. */
    private static final int MAX_PARTS = 500;

    private static final Work ENORMOUS = new Work(1e12, 1, Basis.GUESS);
    /** H2 reads distinct values from an index if ANALYZE has put the column's selectivity below this. */
    private static final int SKIPPING_SELECTIVITY = 20;

    private final SessionLocal session;
    private final TableReads tables;
    private int parts;
    private boolean skipsRows;
    private boolean readLimit;

    H2Estimate(SessionLocal session) {
        this.session = session;
        tables = new TableReads(session, list -> estimate(list, List.of(), NO_LIMIT));
    }

    /** {@code maxRows} is 0 for no limit. */
    Work of(Outline query, long maxRows) {
        return estimate(query, List.of(), maxRows > 0 ? (double) maxRows : NO_LIMIT);
    }

    /** Whether some part of the query had an OFFSET above zero. */
    boolean isLaterPage() {
        return skipsRows;
    }

    /** Whether a bound value set the size of a range, a list or a limit. */
    boolean readBounds() {
        return readLimit || tables.readBounds();
    }

    private Work estimate(Outline query, List<Restriction> pushed, double limit) {
        if (++parts > MAX_PARTS) {
            return ENORMOUS;
        }
        if (query instanceof Block block) {
            return block(block, pushed, Math.min(limit, fetch(block.select())));
        }
        if (query instanceof SetOperation operation) {
            SelectUnion union = operation.union();
            Work both =
                    estimate(operation.left(), pushed, NO_LIMIT).plus(estimate(operation.right(), pushed, NO_LIMIT));
            boolean sorts = union.hasOrder() || union.getUnionType() != SelectUnion.UnionType.UNION_ALL;
            return limited(sorts ? both.plusPerRow(Work.SORT_NANOS) : both, Math.min(limit, fetch(union)));
        }
        double rows = ((Generated) query).rows();
        return new Work(rows * Work.SCAN_NANOS, rows, rows <= 1 ? Basis.KEYS : Basis.COUNTS);
    }

    private Work block(Block block, List<Restriction> pushed, double limit) {
        Select select = block.select();
        if (block.empty() || select.isQuickAggregateQuery()) {
            return withSubqueries(block, new Work(Work.SEEK_NANOS, 1, Basis.KEYS));
        }
        if (block.sources().size() >= Long.SIZE) {
            return ENORMOUS;
        }
        IndexRanges distinct = indexOfDistinctValues(block);
        if (distinct != null) {
            long size = block.sources().get(0).table().getRowCountApproximation(session);
            double values = (double) size / Math.max(1, distinct.rowsPerKey(1));
            double read = Math.min(values, limit);
            return new Work(read * Work.SEEK_NANOS, read, Basis.GUESS);
        }
        NestedLoops.Plan plan = new NestedLoops(block, restrictions(block, pushed), this::read).cheapest();
        Work work = plan.work();
        if (limit < work.rows() && !select.isGroupQuery() && !select.isWindowQuery()) {
            work = stoppingEarly(block, plan, limit);
        }
        work = withSubqueries(block, work);
        if (select.isGroupQuery()) {
            work = work.plusPerRow(makesManyGroups(block) ? Work.SEEK_NANOS : Work.GROUP_NANOS);
            work = work.withRows(QueryAccess.groupIndexes(select).length == 0 ? 1 : Math.sqrt(work.rows()), Basis.KEYS);
        }
        if (select.isWindowQuery() || select.isAnyDistinct() || select.hasOrder()) {
            work = work.plusPerRow(Work.SORT_NANOS);
        }
        return limited(select.isAnyDistinct() ? work.withRows(Math.sqrt(work.rows()), Basis.KEYS) : work, limit);
    }

    /** H2 then finds each row's group in a large tree, unless an index brings the rows in order. */
    private static boolean makesManyGroups(Block block) {
        for (int place : QueryAccess.groupIndexes(block.select())) {
            for (Source source : block.sources()) {
                Column key = columnOf(source, block.select(), place);
                if (key != null
                        && key.getSelectivity() > Constants.SELECTIVITY_DEFAULT
                        && indexLeadingWith(source, key, null) == null) {
                    return true;
                }
            }
        }
        return false;
    }

    private Access read(Source source, List<Restriction> restrictions) {
        if (source.query() == null) {
            return tables.cheapest(source, restrictions);
        }
        long served = 0;
        for (Restriction restriction : restrictions) {
            served |= restriction.condition();
        }
        return new Access(estimate(source.query(), restrictions, NO_LIMIT), null, served);
    }

    /** The block's own, and those on its result that H2 moves into it. */
    private static List<List<Restriction>> restrictions(Block block, List<Restriction> pushed) {
        Select select = block.select();
        List<List<Restriction>> all = new ArrayList<>(block.sources().size());
        for (Source source : block.sources()) {
            List<Restriction> own = source.restrictions();
            if (!pushed.isEmpty() && !source.outer() && select.allowGlobalConditions() && !select.isWindowQuery()) {
                own = new ArrayList<>(own);
                for (Restriction restriction : pushed) {
                    Column column = columnOf(source, select, restriction.column());
                    if (column != null) {
                        own.add(restriction.pushedTo(column.getColumnId()));
                    }
                }
            }
            all.add(own);
        }
        return all;
    }

    /** H2 stops at the limit if it reads the rows in their final order. */
    private static Work stoppingEarly(Block block, NestedLoops.Plan plan, double limit) {
        Select select = block.select();
        Work work = plan.work();
        Basis basis = select.isAnyDistinct() || block.sources().size() > 1 ? Basis.GUESS : Basis.COUNTS;
        double needed = limit;
        SortOrder sort = select.getSortOrder();
        if (sort != null) {
            Source first = block.sources().get(plan.first());
            Column key = columnOf(first, select, sort.getQueryColumnIndexes()[0]);
            IndexRanges index = key == null
                    ? null
                    : indexLeadingWith(first, key, plan.firstAccess().index());
            if (key == null || index == null) {
                return work;
            }
            // H2 sorts the rows that tie in the index, and may not find NULLs where the query wants them.
            boolean sortsTies = sort.getQueryColumnIndexes().length > 1 && !index.isUnique(1);
            needed += sortsTies ? index.rowsPerKey(1) : 0;
            basis = sortsTies || key.isNullable() ? Basis.GUESS : basis;
        }
        double share = Math.min(1, needed / work.rows());
        return new Work(work.nanos() * share, work.rows() * share, work.basis().and(basis));
    }

    private static @Nullable IndexRanges indexOfDistinctValues(Block block) {
        Select select = block.select();
        if (!select.isStandardDistinct()
                || select.isGroupQuery()
                || block.sources().size() > 1
                || select.getExpressions().size() > 1
                || !block.conditions().isEmpty()) {
            return null;
        }
        Column column = columnOf(block.sources().get(0), select, 0);
        return column == null || column.getSelectivity() >= SKIPPING_SELECTIVITY
                ? null
                : indexLeadingWith(block.sources().get(0), column, null);
    }

    /** H2 keeps the index that a condition has chosen. */
    private static @Nullable IndexRanges indexLeadingWith(Source source, Column column, @Nullable IndexRanges chosen) {
        for (IndexRanges index : chosen == null ? source.indexes() : List.of(chosen)) {
            if (index.column(0) == column.getColumnId()) {
                return index;
            }
        }
        return null;
    }

    /** The source's column that the select lists at this place, if that is what it lists. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which derived tables lack.
    private static @Nullable Column columnOf(Source source, Select select, int place) {
        return place >= 0
                        && select.getExpressions().get(place).getNonAliasExpression() instanceof ExpressionColumn column
                        && column.getTableFilter() == source.filter()
                ? column.getColumn()
                : null;
    }

    private Work withSubqueries(Block block, Work rows) {
        Work work = rows;
        for (Nested subquery : block.subqueries()) {
            Work once = estimate(subquery.query(), List.of(), subquery.needsOneRow() ? 1 : NO_LIMIT);
            double runs = subquery.correlated() ? Math.max(1, rows.rows()) : 1;
            work = work.plus(new Work(once.nanos() * runs, 0, once.basis()));
        }
        return work;
    }

    private static Work limited(Work work, double limit) {
        return limit < work.rows() ? work.withRows(limit, Basis.COUNTS) : work;
    }

    private double fetch(Query query) {
        Expression offset = query.getOffset();
        skipsRows |= offset != null
                && (!Inspection.isKnownEarly(offset) || offset.getValue(session).getLong() > 0);
        Expression fetch = query.getFetch();
        if (fetch == null || query.isFetchPercent() || !Inspection.isKnownEarly(fetch)) {
            return NO_LIMIT;
        }
        readLimit |= !fetch.isConstant();
        return Math.max(0, fetch.getValue(session).getDouble());
    }
}
