package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.h2.command.ddl.CreateTable;
import org.h2.command.ddl.CreateTableData;
import org.h2.command.dml.Insert;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.TableValueConstructor;
import org.h2.expression.Expression;
import org.h2.expression.function.table.ArrayTableFunction;
import org.h2.expression.function.table.TableFunction;
import org.h2.result.LocalResult;
import org.h2.result.ResultTarget;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.FunctionTable;
import org.h2.table.RangeTable;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.TableValueConstructorTable;
import org.jspecify.annotations.Nullable;

/** The non-public parts of H2's bound queries. */
public final class QueryAccess {
    private static final VarHandle TABLE_FUNCTION = Members.field(FunctionTable.class, "function", TableFunction.class);
    private static final VarHandle TABLE_ARGUMENTS = Members.field(TableFunction.class, "args", Expression[].class);
    private static final VarHandle EXPRESSION_ARRAY = Members.field(Query.class, "expressionArray", Expression[].class);
    private static final VarHandle SORT = Members.field(Query.class, "sort", SortOrder.class);
    private static final VarHandle RESULT_COLUMN_COUNT = Members.field(Query.class, "resultColumnCount", int.class);
    private static final VarHandle WITH_CLAUSE = Members.field(Query.class, "withClause", LinkedHashMap.class);
    private static final VarHandle IS_PREPARED = Members.field(Query.class, "isPrepared", boolean.class);
    private static final MethodHandle FINISH_RESULT = Members.method(
            Query.class,
            "finishResult",
            LocalResult.class,
            LocalResult.class,
            long.class,
            long.class,
            boolean.class,
            ResultTarget.class);
    private static final VarHandle TOP_FILTERS = Members.field(Select.class, "topFilters", ArrayList.class);
    private static final VarHandle GROUP_INDEX = Members.field(Select.class, "groupIndex", int[].class);
    private static final VarHandle GROUP_BY_COPIES = Members.field(Select.class, "groupByCopies", int[].class);
    private static final VarHandle HAVING_INDEX = Members.field(Select.class, "havingIndex", int.class);
    private static final VarHandle QUALIFY_INDEX = Members.field(Select.class, "qualifyIndex", int.class);
    private static final VarHandle DISTINCT_INDEXES = Members.field(Select.class, "distinctIndexes", int[].class);
    private static final VarHandle VALUES_ROWS = Members.field(TableValueConstructor.class, "rows", ArrayList.class);
    private static final VarHandle VALUES_TABLE_ROWS =
            Members.field(TableValueConstructorTable.class, "rows", ArrayList.class);
    private static final List<VarHandle> RANGE_BOUNDS = Stream.of("min", "max", "step")
            .map(name -> Members.field(RangeTable.class, name, Expression.class))
            .toList();
    private static final VarHandle CREATE_TABLE_DATA = Members.field(CreateTable.class, "data", CreateTableData.class);
    private static final VarHandle TRIGGERS = Members.field(Table.class, "triggers", ArrayList.class);
    private static final VarHandle INSERT_IGNORE = Members.field(Insert.class, "ignore", boolean.class);
    private static final VarHandle INSERT_ON_DUPLICATE =
            Members.field(Insert.class, "duplicateKeyAssignmentMap", HashMap.class);

    private QueryAccess() {}

    /** An empty result with the query's own column metadata. */
    public static LocalResult newResult(Query query) {
        Expression[] expressions = (Expression[]) EXPRESSION_ARRAY.get(query);
        LocalResult result =
                new LocalResult(query.getSession(), expressions, query.getColumnCount(), query.getColumnCount());
        // On disk, only a distinct result can be searched.
        if (ReleaseAccess.searchesSubqueriesAsCollected() && ReleaseAccess.feedsInPredicate(query)) {
            result.setDistinct();
        }
        return result;
    }

    /** Completes a result whose rows are all there and in order; null if they went to the target. */
    public static @Nullable LocalResult finishResult(Query query, LocalResult result, @Nullable ResultTarget target) {
        try {
            return (LocalResult) FINISH_RESULT.invokeExact(query, result, 0L, -1L, false, target);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static @Nullable SortOrder sort(Query query) {
        return (SortOrder) SORT.get(query);
    }

    /** The visible columns, and those that only ORDER BY and DISTINCT ON need. */
    public static int resultColumnCount(Query query) {
        return (int) RESULT_COLUMN_COUNT.get(query);
    }

    /** The queries of WITH, read or not. */
    @SuppressWarnings("unchecked")
    public static Collection<Table> namedQueries(Query query) {
        LinkedHashMap<String, Table> tables = (LinkedHashMap<String, Table>) WITH_CLAUSE.get(query);
        return tables == null ? List.of() : tables.values();
    }

    public static void markPrepared(Query query) {
        IS_PREPARED.set(query, true);
    }

    /** The items of FROM. Inner joins before the first outer one have become items of their own. */
    @SuppressWarnings("unchecked")
    public static List<TableFilter> topFilters(Select select) {
        return (ArrayList<TableFilter>) TOP_FILTERS.get(select);
    }

    /** The places of the GROUP BY expressions among the select's expressions. */
    public static int[] groupIndexes(Select select) {
        return Objects.requireNonNullElse((int[]) GROUP_INDEX.get(select), new int[0]);
    }

    /** The place of the GROUP BY expression that an expression repeats; otherwise its own. */
    public static int originalOf(Select select, int index) {
        int[] copies = (int[]) GROUP_BY_COPIES.get(select);
        return copies != null && index < copies.length && copies[index] >= 0 ? copies[index] : index;
    }

    /** The place of HAVING among the select's expressions, or -1. */
    public static int havingIndex(Select select) {
        return (int) HAVING_INDEX.get(select);
    }

    /** The place of QUALIFY among the select's expressions, or -1. */
    public static int qualifyIndex(Select select) {
        return (int) QUALIFY_INDEX.get(select);
    }

    public static int @Nullable [] distinctOnIndexes(Select select) {
        return (int[]) DISTINCT_INDEXES.get(select);
    }

    @SuppressWarnings("unchecked")
    public static List<List<Expression>> rows(TableValueConstructor values) {
        return (ArrayList<List<Expression>>) VALUES_ROWS.get(values);
    }

    @SuppressWarnings("unchecked")
    public static List<List<Expression>> rows(TableValueConstructorTable values) {
        return (ArrayList<List<Expression>>) VALUES_TABLE_ROWS.get(values);
    }

    /** The ends, and the step if there is one. */
    public static List<Expression> bounds(RangeTable range) {
        return RANGE_BOUNDS.stream()
                .flatMap(bound -> Stream.ofNullable((Expression) bound.get(range)))
                .toList();
    }

    public static List<Column> columns(CreateTable statement) {
        return ((CreateTableData) CREATE_TABLE_DATA.get(statement)).columns;
    }

    public static boolean hasTriggers(Table table) {
        ArrayList<?> triggers = (ArrayList<?>) TRIGGERS.get(table);
        return triggers != null && !triggers.isEmpty();
    }

    /** Whether an INSERT ignores or merges rows with a duplicate key. */
    public static boolean handlesDuplicates(Insert insert) {
        return (boolean) INSERT_IGNORE.get(insert) || (HashMap<?, ?>) INSERT_ON_DUPLICATE.get(insert) != null;
    }

    /** The arguments of UNNEST or TABLE; null for any other function. */
    public static @Nullable List<Expression> arrayArguments(FunctionTable table) {
        return (TableFunction) TABLE_FUNCTION.get(table) instanceof ArrayTableFunction function
                ? List.of((Expression[]) TABLE_ARGUMENTS.get(function))
                : null;
    }
}
