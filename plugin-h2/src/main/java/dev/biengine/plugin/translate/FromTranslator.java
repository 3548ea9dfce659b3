package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.ColumnReference;
import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.bound.FromItem;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.state.MaterializedView;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.function.CardinalityExpression;
import org.h2.mvstore.db.MVTable;
import org.h2.table.CTE;
import org.h2.table.Column;
import org.h2.table.DerivedTable;
import org.h2.table.DualTable;
import org.h2.table.FunctionTable;
import org.h2.table.RangeTable;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.TableValueConstructorTable;
import org.h2.table.TableView;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** Translates FROM and WHERE. */
final class FromTranslator {
    private final Translation translation;
    private final PlanBuilder plans;
    private final Select select;
    private final Map<TableFilter, List<Integer>> columnsRead = new HashMap<>();

    private FromTranslator(Translation translation, Select select) {
        this.translation = translation;
        this.select = select;
        plans = translation.plans;
        for (ColumnReference column : translation.references.readBy(select)) {
            columnsRead
                    .computeIfAbsent(column.filter(), filter -> new ArrayList<>())
                    .add(column.columnId());
        }
    }

    static Rows translate(Translation translation, Select select, Correlation correlation) {
        FromTranslator translator = new FromTranslator(translation, select);
        FromClause from = References.fromClause(select);
        Rows rows = correlation.exists() ? outerValues(translation, correlation) : null;
        for (List<FromItem> chain : from.chains()) {
            rows = translator.joinAll(rows, chain);
        }
        return translator.filter(Objects.requireNonNull(rows), from.where());
    }

    /** The combinations of outer values that a correlated subquery runs for. */
    static Rows outerValues(Translation translation, Correlation correlation) {
        Scope scope = new Scope();
        List<ColumnReference> columns = correlation.columns();
        for (int i = 0; i < columns.size(); i++) {
            scope.bind(columns.get(i), translation.plans.field(1 + i));
        }
        return new Rows(translation.plans.correlation(correlation.subplan(), columns.size()), scope);
    }

    /** Rows of constants, each converted to its column's type. */
    static RelNode values(Translation translation, List<TypeInfo> types, List<List<Expression>> rows) {
        List<List<Integer>> numbered = new ArrayList<>();
        for (List<Expression> row : rows) {
            if (!row.stream().allMatch(translation.constants::isConstant)) {
                throw DeclinedException.unsupported("VALUES with a value that is not constant");
            }
            numbered.add(IntStream.range(0, types.size())
                    .mapToObj(column -> translation.constants.converted(row.get(column), types.get(column)))
                    .toList());
        }
        return translation.plans.values(types.stream().map(translation::type).toList(), numbered);
    }

    private Rows joinAll(@Nullable Rows before, List<FromItem> items) {
        Rows rows = before;
        for (FromItem item : items) {
            Rows next = item.nested().isEmpty() ? table(item.filter()) : joinAll(null, item.nested());
            rows = rows == null ? filter(next, item.on()) : join(rows, next, item);
        }
        return Objects.requireNonNull(rows);
    }

    private Rows join(Rows left, Rows right, FromItem item) {
        if (item.filter().getTable() instanceof RangeTable && item.on() != null && measuresArray(item.on())) {
            // H2 stops at each array's length, where a join would try the whole range.
            throw DeclinedException.unsupported("A correlated UNNEST");
        }
        Scope scope = left.scope();
        scope.bindShifted(right.scope(), left.width());
        RexNode on =
                item.on() == null ? plans.and(List.of()) : new Expressions(translation, scope).condition(item.on());
        if (item.outer()) {
            return new Rows(plans.leftJoin(left.plan(), right.plan(), on), scope);
        }
        return new Rows(plans.filter(plans.crossJoin(left.plan(), right.plan()), on), scope);
    }

    private static boolean measuresArray(Expression expression) {
        return expression instanceof CardinalityExpression
                || IntStream.range(0, expression.getSubexpressionCount())
                        .anyMatch(index -> measuresArray(expression.getSubexpression(index)));
    }

    private Rows filter(Rows rows, @Nullable Expression condition) {
        return condition == null
                ? rows
                : rows.with(plans.filter(rows.plan(), new Expressions(translation, rows.scope()).condition(condition)));
    }

    private Rows table(TableFilter filter) {
        translation.countQueryPart();
        Table table = filter.getTable();
        if (table.hasSelectTrigger()) {
            throw DeclinedException.unsupported("The SELECT trigger on " + table.getName());
        }
        List<Integer> columns = columnsRead.getOrDefault(filter, List.of());
        Scope scope = new Scope();
        for (int i = 0; i < columns.size(); i++) {
            Column column = table.getColumn(columns.get(i));
            if (!H2ValueType.isCacheable(column.getType())) {
                throw DeclinedException.unsupported("The column " + table.getName() + "." + column.getName()
                        + " of type " + Value.getTypeName(column.getType().getValueType()));
            }
            scope.bind(new ColumnReference(filter, columns.get(i)), plans.field(i));
        }
        if (table instanceof MVTable) {
            return new Rows(plans.table(translation.tableNumber(table), columns), scope);
        }
        RelNode rows = translation.deviations.within(select, filter, () -> virtualTable(table));
        return new Rows(plans.project(rows, columns.stream().map(plans::field).toList()), scope);
    }

    private RelNode virtualTable(Table table) {
        if (table instanceof DualTable) {
            return plans.values(List.of(), List.of(List.of()));
        }
        if (table instanceof RangeTable range) {
            Constants constants = translation.constants;
            if (!QueryAccess.bounds(range).stream().allMatch(constants::isRepeatable)) {
                throw DeclinedException.unsupported("A range whose bounds are not deterministic");
            }
            return plans.range(
                    constants.ofNumber(range::getMin),
                    constants.ofNumber(range::getStep),
                    constants.ofNumber(range::getRowCount));
        }
        if (table instanceof TableValueConstructorTable values) {
            return values(
                    translation,
                    Arrays.stream(table.getColumns()).map(Column::getType).toList(),
                    QueryAccess.rows(values));
        }
        if (table instanceof CTE named) {
            if (named.isRecursive()) {
                throw DeclinedException.unsupported("The recursive query " + table.getName());
            }
            translation.deviations.checkReading(named.getQuery());
            return translation.sharedTables.read(named, plans, () -> query(table, named.getQuery()));
        }
        if (table instanceof TableView view && !view.isInvalid()) {
            // The view's own query is shared between sessions, and may be out of date.
            Query query = translation.session.prepareQueryExpression(view.getQuerySQL(), view.getQueryScope());
            translation.sharedTables.countReaders(query);
            translation.deviations.checkReading(query);
            RelNode plan = query(table, query);
            return MaterializedView.of(view) == null ? plan : translation.materialized(view, plan);
        }
        if (table instanceof DerivedTable derived) {
            translation.deviations.checkReading(derived.getQuery());
            return query(table, derived.getQuery());
        }
        RelNode arrays = table instanceof FunctionTable function ? ArrayTables.translate(translation, function) : null;
        if (arrays == null) {
            throw DeclinedException.unsupported("Reading " + table.getName() + ", which is not stored by H2 itself,");
        }
        return arrays;
    }

    private RelNode query(Table table, Query query) {
        for (Column column : table.getColumns()) {
            int index = column.getColumnId();
            if (index >= query.getColumnCount()
                    || query.getExpressions().get(index).getType().getValueType()
                            != column.getType().getValueType()) {
                throw DeclinedException.unsupported(
                        "The column " + column.getName() + " of a subquery, whose type is not fixed,");
            }
        }
        return new QueryTranslator(translation, Correlation.NONE).translate(query, QueryTranslator.Use.ROWS);
    }
}
