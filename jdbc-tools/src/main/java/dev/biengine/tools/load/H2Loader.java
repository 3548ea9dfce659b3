package dev.biengine.tools.load;

import dev.biengine.tools.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.h2.engine.Session;
import org.h2.jdbc.JdbcConnection;
import org.h2.value.Value;
import org.h2.value.ValueLob;
import org.h2.value.ValueToObjectConverter;
import org.jspecify.annotations.Nullable;

/** Loads generated tables into an embedded H2 database that nothing else is using. */
public final class H2Loader {
    private static final int PROGRESS_STEP = 10_000;
    private static final int SHARED_VALUES = 20_000;

    private H2Loader() {}

    /**
     * Creates and fills the table in the schema PUBLIC, with its primary key only if that is one integer column, which
     * H2 uses as the row key.
     *
     * @param progress receives the number of rows added since its last call
     */
    public static void load(Connection connection, Table table, LongConsumer progress) throws SQLException {
        String definition = table.definition();
        if (hasRowKey(table)) {
            definition = definition.substring(0, definition.length() - 1) + ", PRIMARY KEY " + list(table.primaryKey())
                    + ")";
        }
        Sql.execute(connection, definition);
        TreeWriter writer = new TreeWriter(connection, "PUBLIC", table.name());
        Session session = connection.unwrap(JdbcConnection.class).getSession();
        List<ColumnConverter> converters = writer.columns().stream()
                .map(column -> new ColumnConverter(session, column, new HashMap<>()))
                .toList();
        long count = 0;
        for (@Nullable Object[] objects : table.rows()) {
            Value[] values = new Value[objects.length];
            Arrays.setAll(values, i -> converters.get(i).convert(objects[i]));
            writer.add(values);
            if (++count % PROGRESS_STEP == 0) {
                progress.accept(PROGRESS_STEP);
            }
        }
        progress.accept(count % PROGRESS_STEP);
        writer.finish();
    }

    /** Creates the keys and indexes that {@link #load} left out. */
    public static void index(Connection connection, Table table) throws SQLException {
        String name = Sql.quote(table.name());
        if (!table.primaryKey().isEmpty() && !hasRowKey(table)) {
            Sql.execute(connection, "ALTER TABLE " + name + " ADD PRIMARY KEY " + list(table.primaryKey()));
        }
        for (List<String> columns : table.indexes()) {
            Sql.execute(connection, "CREATE INDEX ON " + name + " " + list(columns));
        }
    }

    private static boolean hasRowKey(Table table) {
        return table.columns().stream()
                .anyMatch(column -> table.primaryKey().equals(List.of(column.name()))
                        && Set.of("INTEGER", "BIGINT").contains(column.type()));
    }

    private static String list(List<String> columns) {
        return columns.stream().map(Sql::quote).collect(Collectors.joining(", ", "(", ")"));
    }

    /** Converts one column's values, and shares the first distinct ones between rows to keep the heap small. */
    private record ColumnConverter(Session session, org.h2.table.Column column, Map<@Nullable Object, Value> shared) {
        Value convert(@Nullable Object object) {
            Value value = shared.size() < SHARED_VALUES ? shared.get(object) : null;
            if (value == null) {
                value = ValueToObjectConverter.objectToValue(session, object, Value.UNKNOWN)
                        .convertForAssignTo(column.getType(), session, column);
                if (value instanceof ValueLob lob) {
                    // As INSERT does, this moves a long value to the LOB storage.
                    return lob.copy(session.getDataHandler(), column.getTable().getId());
                }
                if (shared.size() < SHARED_VALUES) {
                    shared.put(object, value);
                }
            }
            return value;
        }
    }
}
