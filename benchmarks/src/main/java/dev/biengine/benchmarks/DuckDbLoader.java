package dev.biengine.benchmarks;

import dev.biengine.tools.Sql;
import dev.biengine.tools.load.Table;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Loads a generated table into DuckDB, without keys: its joins do not use them. */
final class DuckDbLoader implements AutoCloseable {
    private final DuckDBConnection connection;
    private final DuckDBAppender appender;

    /** Creates the table, through a connection of its own. */
    DuckDbLoader(Connection database, Table table) throws SQLException {
        connection = database.unwrap(DuckDBConnection.class).duplicate();
        Sql.execute(connection, table.definition());
        // Otherwise each flush of the appender is a transaction.
        Sql.execute(connection, "BEGIN");
        appender = connection.createAppender(table.name());
    }

    void add(@Nullable Object[] row) {
        try {
            appender.beginRow();
            for (Object value : row) {
                append(value);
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
        connection.close();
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
        } else {
            appender.append((String) value);
        }
    }
}
