package dev.biengine.plugin.choice;

import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.bound.FromItem;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.choice.Outline.Block;
import dev.biengine.plugin.choice.Outline.Generated;
import dev.biengine.plugin.choice.Outline.Nested;
import dev.biengine.plugin.choice.Outline.SetOperation;
import dev.biengine.plugin.choice.Outline.Source;
import dev.biengine.plugin.choice.Restriction.Kind;
import dev.biengine.plugin.internals.ExpressionAccess;
import dev.biengine.plugin.internals.PlannerAccess;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.safety.Inspection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.condition.CompareLike;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.condition.ConditionLocalAndGlobal;
import org.h2.expression.condition.ExistsPredicate;
import org.h2.index.Index;
import org.h2.index.IndexCondition;
import org.h2.mvstore.db.MVTable;
import org.h2.table.CTE;
import org.h2.table.DualTable;
import org.h2.table.QueryExpressionTable;
import org.h2.table.RangeTable;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.TableValueConstructorTable;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** Outlines a bound query, planned or not. Many new look-ups pass through here, so it keeps to plain loops. */
final class Outliner {
    private static final double UNKNOWN_ROWS = 100;

    private final SessionLocal session;
    private final Experience experience;
    private @Nullable IdentityHashMap<Query, Outline> nested;

    Outliner(SessionLocal session, Experience experience) {
        this.session = session;
        this.experience = experience;
    }

    /** Whether H2 has planned to read one row by {@code key = value}. An outline would add a tenth to the time of that. */
    static boolean isPlainLookUp(Query query) {
        if (!(query instanceof Select select
                && query instanceof Nesting nesting
                && !nesting.mayHaveSubqueries()
                && select.getCondition() instanceof Comparison equality
                && ExpressionAccess.compareType(equality) == Comparison.EQUAL
                && equality.getSubexpression(0) instanceof ExpressionColumn key
                && Inspection.isKnownEarly(equality.getSubexpression(1)))) {
            return false;
        }
        TableFilter filter = select.getTopTableFilter();
        Index index = filter != null && filter.getJoin() == null && filter.getTable() instanceof MVTable
                ? filter.getIndex()
                : null;
        return index != null && index.getUniqueColumnCount() == 1 && index.isFirstColumn(key.getColumn());
    }

    Outline outline(Query query) {
        if (query instanceof SelectUnion union) {
            return new SetOperation(union, outline(union.getLeft()), outline(union.getRight()));
        }
        FromClause from = query instanceof FromClause.Holder holder ? holder.fromClause() : null;
        return from == null ? new Generated(UNKNOWN_ROWS) : block((Select) query, from);
    }

    private Block block(Select select, FromClause from) {
        List<TableFilter> filters = new ArrayList<>(2);
        List<Expression> conditions = new ArrayList<>(2);
        List<Expression> outerConditions = new ArrayList<>(0);
        split(from.where(), conditions);
        for (List<FromItem> chain : from.chains()) {
            flatten(chain, filters, conditions, outerConditions);
        }
        int innerCount = conditions.size();
        conditions.addAll(outerConditions);

        List<Long> conditionSources = new ArrayList<>(conditions.size());
        for (Expression condition : conditions) {
            conditionSources.add(filters.size() == 1 ? 1 : sourcesOf(condition, filters));
        }
        boolean empty = false;
        List<Source> sources = new ArrayList<>(filters.size());
        for (TableFilter filter : filters) {
            boolean outer = isOuter(filter);
            List<Restriction> restrictions = new ArrayList<>(2);
            for (int i = outer ? innerCount : 0; i < (outer ? conditions.size() : innerCount); i++) {
                long needs = conditionSources.get(i) & ~(1L << sources.size());
                for (IndexCondition condition : indexConditions(conditions.get(i), filter)) {
                    if (condition.isAlwaysFalse()) {
                        empty |= !outer;
                    } else if (!condition.isCompoundColumns()) {
                        restrictions.add(restriction(condition, needs, 1L << i));
                    }
                }
            }
            Table table = filter.getTable();
            sources.add(new Source(filter, rowsOf(table), IndexRanges.of(table), restrictions, outer));
        }
        return new Block(select, sources, conditions, conditionSources, subqueries(select, conditions), empty);
    }

    /** For LIKE, H2 finds them by evaluating the pattern. */
    private List<IndexCondition> indexConditions(Expression condition, TableFilter filter) {
        boolean wouldShow = condition instanceof CompareLike
                && !IntStream.range(1, condition.getSubexpressionCount())
                        .allMatch(operand -> Inspection.isKnownEarly(condition.getSubexpression(operand)));
        return wouldShow ? List.of() : PlannerAccess.indexConditions(session, condition, filter);
    }

    private static void flatten(
            List<FromItem> items, List<TableFilter> filters, List<Expression> inner, List<Expression> outer) {
        for (FromItem item : items) {
            split(item.on(), isOuter(item.filter()) ? outer : inner);
            if (item.nested().isEmpty()) {
                filters.add(item.filter());
            } else {
                flatten(item.nested(), filters, inner, outer);
            }
        }
    }

    private static boolean isOuter(TableFilter filter) {
        return filter.isJoinOuter() || filter.isJoinOuterIndirect();
    }

    private static void split(@Nullable Expression condition, List<Expression> parts) {
        if (condition instanceof ConditionLocalAndGlobal
                || ((condition instanceof ConditionAndOr || condition instanceof ConditionAndOrN)
                        && ExpressionAccess.isAnd(condition))) {
            for (int i = 0; i < condition.getSubexpressionCount(); i++) {
                split(condition.getSubexpression(i), parts);
            }
        } else if (condition != null) {
            parts.add(condition);
        }
    }

    private static long sourcesOf(Expression condition, List<TableFilter> filters) {
        long sources = 0;
        for (int i = 0; i < filters.size(); i++) {
            if (!condition.isEverything(ExpressionVisitor.getNotFromResolverVisitor(filters.get(i)))) {
                sources |= 1L << i;
            }
        }
        return sources;
    }

    private Restriction restriction(IndexCondition condition, long needs, long bit) {
        int column = condition.getColumn().getColumnId();
        return switch (condition.getCompareType()) {
            case Comparison.IN_QUERY ->
                new Restriction(column, Kind.IN, null, nested(condition.getExpressionQuery()), needs, bit);
            case Comparison.IN_LIST ->
                new Restriction(column, Kind.IN, known(condition.getExpressionList()), null, needs, bit);
            case Comparison.IN_ARRAY, Comparison.SPATIAL_INTERSECTS ->
                new Restriction(column, Kind.IN, null, null, needs, bit);
            default -> {
                Kind kind = !condition.isStart() ? Kind.UPPER : condition.isEnd() ? Kind.EQUAL : Kind.LOWER;
                yield new Restriction(column, kind, known(List.of(condition.getExpression())), null, needs, bit);
            }
        };
    }

    /** The list itself, since that of {@code = ANY(?)} follows its parameter. */
    private static @Nullable List<Expression> known(List<Expression> values) {
        for (Expression value : values) {
            if (!Inspection.isKnownEarly(value)) {
                return null;
            }
        }
        return values;
    }

    private @Nullable Outline rowsOf(Table table) {
        if (table instanceof MVTable) {
            return null;
        }
        if (table instanceof TableView view) {
            // The view's own query is shared between sessions, and may be out of date.
            return view.isInvalid()
                    ? new Generated(UNKNOWN_ROWS)
                    : experience.view(
                            view,
                            () -> outline(session.prepareQueryExpression(view.getQuerySQL(), view.getQueryScope())));
        }
        if (table instanceof QueryExpressionTable derived && !(table instanceof CTE named && named.isRecursive())) {
            return nested(derived.getQuery());
        }
        if (table instanceof RangeTable range
                && QueryAccess.bounds(range).stream()
                        .allMatch(bound -> bound.isConstant() && Inspection.isKnownEarly(bound))) {
            return new Generated(range.getRowCount(session));
        }
        boolean counted = table instanceof DualTable || table instanceof TableValueConstructorTable;
        return new Generated(counted ? table.getRowCountApproximation(session) : UNKNOWN_ROWS);
    }

    private List<Nested> subqueries(Select select, List<Expression> conditions) {
        if (select instanceof Nesting nesting && !nesting.mayHaveSubqueries()) {
            return List.of();
        }
        List<Nested> subqueries = new ArrayList<>();
        Stream.concat(select.getExpressions().stream(), conditions.stream())
                .forEach(expression -> Trees.visit(expression, node -> {
                    Query query = ExpressionAccess.subqueryOf(node);
                    if (query != null) {
                        boolean correlated = !query.isEverything(ExpressionVisitor.INDEPENDENT_VISITOR);
                        subqueries.add(new Nested(nested(query), correlated, node instanceof ExistsPredicate));
                    }
                    return true;
                }));
        return subqueries;
    }

    /** Once for each query, as a chain of WITH can read one a great many times. */
    private Outline nested(Query query) {
        IdentityHashMap<Query, Outline> known = nested == null ? new IdentityHashMap<>() : nested;
        nested = known;
        Outline outline = known.get(query);
        if (outline == null) {
            outline = outline(query);
            known.put(query, outline);
        }
        return outline;
    }
}
