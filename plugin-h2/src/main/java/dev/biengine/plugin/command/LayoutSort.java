package dev.biengine.plugin.command;

import dev.biengine.parser.statement.Layout;
import dev.biengine.parser.statement.ObjectName;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.WriteAccess;
import dev.biengine.plugin.query.Consumers;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.Layouts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.h2.api.ErrorCode;
import org.h2.command.ddl.CreateTable;
import org.h2.command.dml.Insert;
import org.h2.command.query.Query;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.Parameter;
import org.h2.message.DbException;
import org.h2.table.Column;
import org.h2.util.HasSQL;
import org.h2.value.Value;
import org.slf4j.LoggerFactory;

/**
 * Sorts the rows that a query writes into a table by the table's layout. H2 stores rows in the order of their arrival, so
 * each segment of the cache then holds few partitions.
 */
final class LayoutSort {
    private LayoutSort() {}

    /** Leaves the statement alone unless a reservation exists, and nobody could tell. */
    static void orderInsert(Insert insert) {
        SessionLocal session = insert.getSession();
        Query query = WriteAccess.query(insert);
        if (query == null
                || insert.getTable().getComment() == null
                || query.hasOrder()
                || !DatabaseState.of(session.getDatabase()).reservation().isActive()) {
            return;
        }
        Layout layout = Layouts.of(insert.getTable(), session);
        if (layout == null
                || TableReplacement.isNamedLikeCopy(insert.getTable())
                || Consumers.whyOrderShows(insert) != null) {
            return;
        }
        insert.prepare();
        List<Column> columns = WriteAccess.columns(insert);
        if (query.isEverything(ExpressionVisitor.READONLY_VISITOR)
                && query.getExpressions().stream()
                        .allMatch(value -> value.getType().getValueType() != Value.UNKNOWN)) {
            try {
                insert.setQuery(sorted(query, columns, layout, insert.getParameters()));
            } catch (DbException e) {
                // H2 cannot take every query for a derived table, and order is only an optimization.
                LoggerFactory.getLogger(LayoutSort.class).debug("The rows of an INSERT are not sorted", e);
            }
        }
    }

    /** Checks the layout against the columns, also of a table that has no query. */
    static void orderCreation(CreateTable create, Layout layout) {
        Query query = WriteAccess.query(create);
        List<Column> columns = new ArrayList<>(create.getColumns());
        if (query != null) {
            query.prepare();
            if (!columns.isEmpty() && columns.size() != query.getColumnCount()) {
                throw DbException.get(ErrorCode.COLUMN_COUNT_DOES_NOT_MATCH);
            }
            for (int i = 0; i < query.getColumnCount(); i++) {
                Expression value = query.getExpressions().get(i);
                if (i == columns.size()) {
                    columns.add(new Column(ReleaseAccess.columnName(value, create.getSession(), i), value.getType()));
                } else if (columns.get(i).getType().getValueType() == Value.UNKNOWN) {
                    columns.set(i, new Column(columns.get(i).getName(), value.getType()));
                }
            }
        }
        check(layout, columns, create.getSession().getDatabase());
        if (query != null) {
            create.setQuery(sorted(query, columns, layout, create.getParameters()));
        }
    }

    private static void check(Layout layout, List<Column> columns, Database database) {
        Layout.Partitioning partitioning = layout.partitioning();
        if (partitioning != null) {
            Column column = require(partitioning.column(), columns, database);
            if (!Layouts.suits(partitioning, column)) {
                throw Errors.of(
                        ErrorCode.INVALID_VALUE_2,
                        "PARTITION BY needs " + (partitioning.byRange() ? "an integer" : "a date or a timestamp")
                                + ", but \"" + partitioning.column() + "\" is "
                                + Value.getTypeName(column.getType().getValueType()));
            }
        }
        layout.clusterBy().forEach(name -> require(name, columns, database));
    }

    /** A key whose column the query does not fill is left out. */
    private static Query sorted(Query query, List<Column> columns, Layout layout, List<Parameter> parameters) {
        Database database = query.getSession().getDatabase();
        List<String> keys = new ArrayList<>();
        Layout.Partitioning partitioning = layout.partitioning();
        if (partitioning != null) {
            find(partitioning.column(), columns, database)
                    .ifPresent(column -> keys.add(partitioning.bucket().formatted(stored(column))));
        }
        layout.clusterBy().forEach(name -> find(name, columns, database).ifPresent(column -> keys.add(stored(column))));
        if (keys.isEmpty()) {
            return query;
        }
        String names = columns.stream()
                .map(column -> ObjectName.quote(column.getName()))
                .collect(Collectors.joining(", "));
        String sql = "SELECT * FROM (" + query.getPlanSQL(HasSQL.DEFAULT_SQL_FLAGS) + "\n) \"rows\"(" + names
                + ") ORDER BY " + String.join(", ", keys);
        return (Query) Statements.prepareInH2(query.getSession(), sql, parameters);
    }

    /** The value as the table will hold it. */
    private static String stored(Column column) {
        return "CAST(" + ObjectName.quote(column.getName()) + " AS "
                + column.getType().getSQL(HasSQL.DEFAULT_SQL_FLAGS) + ")";
    }

    private static Column require(String name, List<Column> columns, Database database) {
        return find(name, columns, database).orElseThrow(() -> DbException.get(ErrorCode.COLUMN_NOT_FOUND_1, name));
    }

    private static Optional<Column> find(String name, List<Column> columns, Database database) {
        return columns.stream()
                .filter(column -> database.equalsIdentifiers(column.getName(), name))
                .findFirst();
    }
}
