package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.ColumnReference;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.safety.Inspection;
import dev.biengine.plugin.safety.Safety;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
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

/** Translates the tables of one SELECT's FROM, each to just the columns that are read. */
final class TableTranslator {
    private final Translation translation;
    private final PlanBuilder plans;
    private final Select select;
    private final Map<TableFilter, List<Integer>> columnsRead = new HashMap<>();

    TableTranslator(Translation translation, Select select) {
        this.translation = translation;
        this.select = select;
        plans = translation.plans;
        for (ColumnReference column : translation.references.readBy(select)) {
            columnsRead
                    .computeIfAbsent(column.filter(), filter -> new ArrayList<>())
                    .add(column.columnId());
        }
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

    Rows translate(TableFilter filter) {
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
        RelNode rows = translation.tableDeviations.within(select, filter, () -> virtualTable(table));
        return new Rows(plans.project(rows, columns.stream().map(plans::field).toList()), scope);
    }

    private RelNode virtualTable(Table table) {
        if (table instanceof DualTable) {
            return plans.values(List.of(), List.of(List.of()));
        }
        if (table instanceof RangeTable range) {
            Constants constants = translation.constants;
            if (!Inspection.ofTable(range).allows(Safety.RUN)
                    || QueryAccess.bounds(range).stream().anyMatch(TableTranslator::readsColumn)) {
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
            translation.tableDeviations.check(named.getQuery());
            return translation.sharedTables.read(named, plans, () -> query(table, named.getQuery()));
        }
        if (table instanceof TableView view && !view.isInvalid()) {
            Query query = translation.queryOf(view);
            translation.sharedTables.countReaders(query);
            translation.tableDeviations.check(query);
            return translation.asView(view, query(table, query));
        }
        if (table instanceof DerivedTable derived) {
            translation.tableDeviations.check(derived.getQuery());
            return query(table, derived.getQuery());
        }
        RelNode arrays = table instanceof FunctionTable function ? ArrayTables.translate(translation, function) : null;
        if (arrays == null) {
            throw DeclinedException.unsupported("Reading " + table.getName() + ", which is not stored by H2 itself,");
        }
        return arrays;
    }

    private static boolean readsColumn(Expression expression) {
        return expression instanceof ExpressionColumn
                || Trees.children(expression).stream().anyMatch(TableTranslator::readsColumn);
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
