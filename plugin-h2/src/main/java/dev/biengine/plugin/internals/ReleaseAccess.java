package dev.biengine.plugin.internals;

import static java.lang.invoke.MethodHandles.empty;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.h2.command.Command;
import org.h2.command.Prepared;
import org.h2.command.dml.ExecuteImmediate;
import org.h2.command.query.Query;
import org.h2.constraint.Constraint;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.index.Index;
import org.h2.result.ResultInterface;
import org.h2.table.MetaTable;
import org.h2.table.Table;

/** What differs between H2's releases: the names and signatures of some methods, and some behaviour. */
public final class ReleaseAccess {
    private static final boolean OLDEST = Release.isBefore("2.4.240");

    private static final MethodHandle INDEXES =
            Members.method(Table.class, "getIndexes", OLDEST ? ArrayList.class : List.class);
    private static final MethodHandle CONSTRAINTS =
            Members.method(Table.class, "getConstraints", OLDEST ? ArrayList.class : Iterable.class);
    private static final MethodHandle FEEDS_IN =
            Members.method(Query.class, OLDEST ? "isRandomAccessResult" : "isInPredicateResult", boolean.class);
    private static final MethodHandle WRITTEN_TABLES = OLDEST
            ? Members.getter(SessionLocal.class, "locks", ArrayList.class)
            : Members.getter(SessionLocal.class, "updates", Set.class);
    private static final MethodHandle EXECUTE_QUERY = OLDEST
            ? Members.method(Command.class, "executeQuery", ResultInterface.class, long.class, boolean.class)
            : insertArguments(
                    Members.method(
                            Command.class, "executeQuery", ResultInterface.class, long.class, int.class, boolean.class),
                    2,
                    -1);
    private static final MethodHandle COLUMN_NAME = OLDEST
            ? Members.method(Expression.class, "getColumnNameForView", String.class, SessionLocal.class, int.class)
            : insertArguments(
                    Members.method(
                            Expression.class,
                            "getColumnNameForView",
                            String.class,
                            SessionLocal.class,
                            int.class,
                            boolean.class),
                    3,
                    false);
    private static final MethodHandle INVALIDATE_RESULT = OLDEST
            ? empty(methodType(void.class, Command.class, Table.class))
            : Members.method(Command.class, "invalidateCachedResult", void.class, Table.class);
    private static final MethodHandle SET_INDEXES = Release.isBefore("2.5.252")
            ? empty(methodType(void.class, MetaTable.class))
            : Members.method(MetaTable.class, "setIndexes", void.class);

    private ReleaseAccess() {}

    @SuppressWarnings("unchecked")
    public static List<Index> indexes(Table table) {
        try {
            return Objects.requireNonNullElse((List<Index>) INDEXES.invoke(table), List.of());
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    @SuppressWarnings("unchecked")
    public static Iterable<Constraint> constraints(Table table) {
        try {
            return Objects.requireNonNullElse((Iterable<Constraint>) CONSTRAINTS.invoke(table), List.of());
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Whether the query is that of IN, ANY or ALL. */
    public static boolean feedsInPredicate(Query query) {
        try {
            return (boolean) FEEDS_IN.invokeExact(query);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Whether H2 searches an index of integers for numbers with a fraction, which it rounds. */
    public static boolean looksUpFractionsAsIntegers() {
        return Release.isBefore("2.5.250");
    }

    /** Whether H2 takes the fields of a row before IN for columns of each table of the query in turn. */
    public static boolean looksUpRowsInEveryTable() {
        return OLDEST;
    }

    /** Whether IN compares with a subquery's values without the session's time zone. */
    public static boolean searchesSubqueriesWithoutSession() {
        return OLDEST;
    }

    /** Whether IN searches the very tree that collected a subquery's rows, whose shape depends on their order. */
    public static boolean searchesSubqueriesAsCollected() {
        return OLDEST;
    }

    /** Whether H2 looks up the values of IN as they come, whatever the direction of the index. */
    public static boolean looksUpValuesInTheirOwnOrder() {
        return OLDEST;
    }

    /** Whether H2 takes the rows that it looks up for an ordered subquery of IN to come in the index's order. */
    public static boolean takesSubqueryOrderForIndexOrder() {
        return !OLDEST;
    }

    /** Whether the session's transaction may have written the table. */
    public static boolean mayHaveWritten(SessionLocal session, Table table) {
        try {
            return ((Collection<?>) WRITTEN_TABLES.invoke(session)).contains(table);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static ResultInterface executeQuery(Command command, long maxRows) {
        try {
            return (ResultInterface) EXECUTE_QUERY.invokeExact(command, maxRows, false);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** The name that a table or a view gives the column at this place of its query. */
    public static String columnName(Expression column, SessionLocal session, int index) {
        try {
            return (String) COLUMN_NAME.invokeExact(column, session, index);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    public static void invalidateCachedResult(Command command, Table written) {
        try {
            INVALIDATE_RESULT.invokeExact(command, written);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /**
     * Call after each statement that is no query. The plugin follows the catalog by its modification id, which the oldest
     * release does not move when an object is created.
     */
    public static void statementEnded(Prepared statement) {
        if (OLDEST && (!statement.isTransactional() || statement instanceof ExecuteImmediate)) {
            statement.getSession().getDatabase().getNextModificationMetaId();
        }
    }

    /** Completes a system table whose columns have been set. */
    public static void setIndexes(MetaTable table) {
        try {
            SET_INDEXES.invokeExact(table);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }
}
