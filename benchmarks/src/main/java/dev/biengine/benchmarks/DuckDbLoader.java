package dev.biengine.benchmarks;

import dev.biengine.tools.Sql;
import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.Table;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Loads a generated table into DuckDB, without keys: its joins do not use them. */
final class DuckDbLoader implements AutoCloseable {
    /** The type that a user of DuckDB would choose, by a pattern for H2's. Its decimals are fastest up to 18 digits. */
    private static final Map<String, String> NATURAL_TYPES = Map.of(
            "TIMESTAMP\\(6\\) WITH TIME ZONE",
            "TIMESTAMPTZ",
            "FLOAT\\(53\\)",
            "DOUBLE",
            "NUMERIC\\((?:19|38), ([24])\\)",
            "DECIMAL(18, $1)",
            "NUMERIC\\(21, 0\\)",
            "BIGINT",
            "CLOB",
            "VARCHAR",
            "TIME\\(6\\)",
            "TIME",
            // The appender takes no intervals, so they are converted at the end.
            "INTERVAL .*",
            "BIGINT",
            " ARRAY",
            "[]");

    private final String name;
    private final List<Column> columns;
    private final DuckDBConnection connection;
    private final DuckDBAppender appender;

    /** Creates the table, through a connection of its own. */
    DuckDbLoader(Connection database, Table table) throws SQLException {
        connection = database.unwrap(DuckDBConnection.class).duplicate();
        Sql.execute(
                connection,
                new Table(
                                table.name(),
                                table.columns().stream()
                                        .map(DuckDbLoader::natural)
                                        .toList(),
                                table.primaryKey(),
                                List.of(),
                                List.of())
                        .definition());
        name = table.name();
        columns = table.columns();
        // Otherwise each flush of the appender is a transaction.
        Sql.execute(connection, "BEGIN");
        appender = connection.createAppender(table.name());
    }

    void add(@Nullable Object[] row) {
        try {
            appender.beginRow();
            for (int i = 0; i < row.length; i++) {
                boolean isJson = columns.get(i).type().equals("JSON");
                append(isJson && row[i] instanceof byte[] json ? new String(json, StandardCharsets.UTF_8) : row[i]);
            }
            appender.endRow();
        } catch (SQLException e) {
            throw new IllegalStateException("DuckDB refused a generated row", e);
        }
    }

    @Override
    public void close() throws SQLException {
        appender.close();
        Sql.execute(connection, "COMMIT");
        for (Column column : columns) {
            if (column.type().startsWith("INTERVAL")) {
                Sql.execute(
                        connection,
                        "ALTER TABLE %1$s ALTER %2$s TYPE INTERVAL USING make_timestamp(%2$s) - make_timestamp(0)"
                                .formatted(Sql.quote(name), Sql.quote(column.name())));
            }
        }
        connection.close();
    }

    private static Column natural(Column column) {
        String type = column.type();
        for (Map.Entry<String, String> natural : NATURAL_TYPES.entrySet()) {
            type = type.replaceAll(natural.getKey(), natural.getValue());
        }
        return new Column(column.name(), type);
    }

    private void append(@Nullable Object value) throws SQLException {
        if (value == null) {
            appender.appendNull();
        } else if (value instanceof Long number) {
            appender.append(number);
        } else if (value instanceof Integer number) {
            appender.append(number);
        } else if (value instanceof BigDecimal number) {
            appender.append(number);
        } else if (value instanceof Double number) {
            appender.append(number);
        } else if (value instanceof Boolean truth) {
            appender.append(truth);
        } else if (value instanceof LocalDate date) {
            appender.append(date);
        } else if (value instanceof LocalDateTime timestamp) {
            appender.append(timestamp);
        } else if (value instanceof OffsetDateTime timestamp) {
            appender.append(timestamp);
        } else if (value instanceof LocalTime time) {
            appender.append(time);
        } else if (value instanceof Duration interval) {
            appender.append(TimeUnit.MICROSECONDS.convert(interval));
        } else if (value instanceof byte[] bytes) {
            appender.append(bytes);
        } else if (value instanceof UUID uuid) {
            appender.append(uuid);
        } else if (value instanceof Object[] elements) {
            appender.append(Arrays.asList(elements));
        } else {
            appender.append((String) value);
        }
    }
}
