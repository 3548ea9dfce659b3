package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.h2.command.query.QueryOrderBy;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.analysis.Window;
import org.h2.expression.analysis.WindowFunction;
import org.h2.result.SortOrder;
import org.h2.value.Value;

/** The non-public parts of H2's aggregates and window functions. */
public final class AnalysisAccess {
    private static final VarHandle SELECT = Members.field(DataAnalysisOperation.class, "select", Select.class);
    private static final MethodHandle CREATE_DATA =
            Members.method(DataAnalysisOperation.class, "createAggregateData", Object.class);
    private static final MethodHandle RESULT = Members.method(
            DataAnalysisOperation.class, "getAggregatedValue", Value.class, SessionLocal.class, Object.class);
    private static final MethodHandle UPDATE = Members.method(
            AbstractAggregate.class,
            "updateFromExpressions",
            void.class,
            SessionLocal.class,
            Object.class,
            Value[].class);
    private static final VarHandle AGGREGATE_ORDER = Members.field(Aggregate.class, "orderByList", ArrayList.class);
    private static final VarHandle WINDOW_SORT =
            Members.field(DataAnalysisOperation.class, "overOrderBySort", SortOrder.class);
    private static final VarHandle PARTITION_BY = Members.field(Window.class, "partitionBy", ArrayList.class);
    private static final VarHandle WINDOW_ARGUMENTS = Members.field(WindowFunction.class, "args", Expression[].class);
    private static final VarHandle FROM_LAST = Members.field(WindowFunction.class, "fromLast", boolean.class);
    private static final VarHandle IGNORE_NULLS = Members.field(WindowFunction.class, "ignoreNulls", boolean.class);

    private AnalysisAccess() {}

    /** The query whose rows the operation reads. */
    public static Select select(DataAnalysisOperation operation) {
        return (Select) SELECT.get(operation);
    }

    /** What the operation evaluates for each row, apart from FILTER and its window: arguments, then WITHIN GROUP. */
    @SuppressWarnings("unchecked")
    public static List<Expression> arguments(DataAnalysisOperation operation) {
        if (operation instanceof WindowFunction function) {
            Expression[] arguments = (Expression[]) WINDOW_ARGUMENTS.get(function);
            return arguments == null ? List.of() : List.of(arguments);
        }
        List<Expression> arguments = new ArrayList<>();
        for (int i = 0; i < operation.getSubexpressionCount(); i++) {
            arguments.add(operation.getSubexpression(i));
        }
        List<QueryOrderBy> order = operation instanceof Aggregate aggregate
                ? (ArrayList<QueryOrderBy>) AGGREGATE_ORDER.get(aggregate)
                : null;
        if (order != null) {
            order.forEach(key -> arguments.add(key.expression));
        }
        return arguments;
    }

    @SuppressWarnings("unchecked")
    public static List<Expression> partitionBy(Window window) {
        return Objects.requireNonNullElse((ArrayList<Expression>) PARTITION_BY.get(window), List.of());
    }

    /** Whether the first key of WITHIN GROUP is descending. */
    @SuppressWarnings("unchecked")
    public static boolean isDescending(Aggregate aggregate) {
        return (((ArrayList<QueryOrderBy>) AGGREGATE_ORDER.get(aggregate)).get(0).sortType & SortOrder.DESCENDING) != 0;
    }

    /** How H2 sorts the rows of an ordered window. Each holds {@link #arguments}, FILTER, and then the sort keys. */
    public static SortOrder windowSort(DataAnalysisOperation operation) {
        return (SortOrder) WINDOW_SORT.get(operation);
    }

    public static boolean isFromLast(WindowFunction function) {
        return (boolean) FROM_LAST.get(function);
    }

    public static boolean ignoresNulls(WindowFunction function) {
        return (boolean) IGNORE_NULLS.get(function);
    }

    public static Object start(AbstractAggregate aggregate) {
        try {
            return (Object) CREATE_DATA.invokeExact((DataAnalysisOperation) aggregate);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Adds a row: the values of {@link #arguments}, then that of FILTER if there is one. */
    public static void add(AbstractAggregate aggregate, SessionLocal session, Object state, Value[] row) {
        try {
            UPDATE.invokeExact(aggregate, session, state, row);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static Value result(AbstractAggregate aggregate, SessionLocal session, Object state) {
        try {
            return (Value) RESULT.invokeExact((DataAnalysisOperation) aggregate, session, state);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }
}
