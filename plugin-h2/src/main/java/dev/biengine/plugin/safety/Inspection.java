package dev.biengine.plugin.safety;

import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.command.query.TableValueConstructor;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.Parameter;
import org.h2.expression.ValueExpression;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.function.CastSpecification;
import org.h2.schema.Domain;
import org.h2.table.FunctionTable;
import org.h2.table.QueryExpressionTable;
import org.h2.table.RangeTable;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.TableValueConstructorTable;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Safety} of a whole: the least that {@link SafeList} gives any part. It evaluates nothing. */
public final class Inspection {
    private final boolean entersViews;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private Safety least = Safety.UNASKED;

    private Inspection(boolean entersViews) {
        this.entersViews = entersViews;
    }

    /** Of one node with the checks of its domain, whatever its operands are. */
    public static Safety ofNode(Expression node) {
        if (!(node instanceof CastSpecification cast) || ExpressionAccess.domain(cast) == null) {
            return SafeList.of(node);
        }
        Inspection inspection = new Inspection(true);
        inspection.node(node);
        return inspection.least;
    }

    /** Of a table, a view or a table function with all that reading it evaluates, as the catalog stands now. */
    public static Safety ofTable(Table table) {
        Inspection inspection = new Inspection(true);
        inspection.table(table);
        return inspection.least;
    }

    /** Of a query apart from its views, for a caller who compiles each of those and asks again. */
    public static Safety ofOwnText(Query query) {
        Inspection inspection = new Inspection(false);
        inspection.query(query);
        return inspection.least;
    }

    /** Of the calls that a statement's tree no longer shows: H2 makes those with constant arguments as it compiles. */
    public static Safety ofFoldedCalls(Query statement) {
        String text = String.valueOf(statement.getSQL()).toUpperCase(Locale.ROOT);
        boolean namesFunction = statement.getSession().getDatabase().getAllSchemasNoMeta().stream()
                .flatMap(schema -> schema.getAllFunctionsAndAggregates().stream())
                .map(function -> String.valueOf(function.getName()).toUpperCase(Locale.ROOT))
                .filter(text::contains)
                .anyMatch(name -> Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                        .matcher(text)
                        .find());
        return namesFunction ? Safety.RUN : Safety.UNASKED;
    }

    /** Whether an expression has a value before its query runs, and nothing can show that this was asked for. */
    public static boolean isKnownEarly(Expression value) {
        // Every new look-up asks about its key.
        if (value instanceof ValueExpression || value instanceof Parameter) {
            return true;
        }
        return !needsRows(value)
                && SafeList.of(value).allows(Safety.REUSE)
                && Trees.children(value).stream().allMatch(Inspection::isKnownEarly);
    }

    /** Whether a node's value comes from some query's rows. */
    public static boolean needsRows(Expression node) {
        return node instanceof ExpressionColumn
                || node instanceof DataAnalysisOperation
                || ExpressionAccess.subqueryOf(node) != null;
    }

    private void query(@Nullable Query query) {
        if (query == null || query.getForUpdate() != null) {
            limitTo(Safety.NONE);
            return;
        }
        if (!seen.add(query)) {
            return;
        }
        QueryAccess.namedQueries(query).forEach(this::table);
        expression(query.getOffset());
        expression(query.getFetch());
        if (query instanceof SelectUnion union) {
            query(union.getLeft());
            query(union.getRight());
        } else if (query instanceof Select select) {
            select.getExpressions().forEach(this::expression);
            expression(select.getCondition());
            QueryAccess.topFilters(select).forEach(this::joins);
        } else if (query instanceof TableValueConstructor values
                && QueryAccess.resultColumnCount(values) == values.getColumnCount()) {
            rows(QueryAccess.rows(values));
        } else {
            limitTo(Safety.NONE);
        }
    }

    private void joins(@Nullable TableFilter first) {
        for (TableFilter filter = first; filter != null && seen.add(filter); filter = filter.getJoin()) {
            table(filter.getTable());
            expression(filter.getJoinCondition());
            joins(filter.getNestedJoin());
        }
    }

    private void table(Table table) {
        limitTo(SafeList.of(table));
        if (table instanceof TableView view) {
            view(view);
        } else if (table instanceof QueryExpressionTable derived) {
            query(derived.getQuery());
        } else if (table instanceof RangeTable range) {
            QueryAccess.bounds(range).forEach(this::bound);
        } else if (table instanceof TableValueConstructorTable values) {
            rows(QueryAccess.rows(values));
        } else if (table instanceof FunctionTable function) {
            Stream.ofNullable(QueryAccess.arrayArguments(function))
                    .flatMap(List::stream)
                    .forEach(this::expression);
        }
    }

    /** A view's own tree tells what its text computes, but not which tables its names stand for by now. */
    private void view(TableView view) {
        if (!entersViews || !seen.add(view)) {
            return;
        }
        for (Table source : ViewSources.of(view)) {
            limitTo(SafeList.of(source));
            if (source instanceof TableView below) {
                limitTo(below.isInvalid() ? Safety.NONE : ofOwnText(below.getQuery()));
            }
        }
    }

    /** H2 runs a subquery in a range's bounds, so its tables are no part of what tells whether a result is current. */
    private void bound(Expression bound) {
        expression(bound);
        Trees.visit(bound, node -> {
            if (ExpressionAccess.subqueryOf(node) != null) {
                limitTo(Safety.RUN);
            }
            return true;
        });
    }

    private void rows(List<List<Expression>> rows) {
        rows.forEach(row -> row.forEach(this::expression));
    }

    private void expression(@Nullable Expression expression) {
        if (expression != null) {
            Trees.visit(expression, this::node);
        }
    }

    private boolean node(Expression node) {
        limitTo(SafeList.of(node));
        Query subquery = ExpressionAccess.subqueryOf(node);
        if (subquery != null) {
            query(subquery);
        }
        if (node instanceof CastSpecification cast) {
            checks(ExpressionAccess.domain(cast));
        }
        return least != Safety.NONE;
    }

    private void checks(@Nullable Domain domain) {
        if (domain != null && seen.add(domain)) {
            Stream.ofNullable(domain.getConstraints())
                    .flatMap(List::stream)
                    .forEach(check -> expression(check.getExpression()));
            checks(domain.getDomain());
        }
    }

    private void limitTo(Safety safety) {
        least = least.and(safety);
    }
}
