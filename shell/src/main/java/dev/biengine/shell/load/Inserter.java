package dev.biengine.shell.load;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.tools.Sql;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.h2.jdbc.JdbcException;

/** Stores rows with INSERT, so that the table's defaults, constraints and triggers apply. */
final class Inserter implements AutoCloseable {
    private final InputFile file;
    private final int[] columns;
    private final PreparedStatement insert;

    Inserter(Connection connection, TableName table, Columns all, List<Integer> filled, InputFile file)
            throws SQLException {
        this.file = file;
        this.columns = filled.stream().mapToInt(Integer::intValue).toArray();
        this.insert = connection.prepareStatement("INSERT INTO " + table.sql()
                + filled.stream().map(all.names()::get).map(Sql::quote).collect(Collectors.joining(", ", " (", ")"))
                + filled.stream().map(column -> "?").collect(Collectors.joining(", ", " VALUES (", ")")));
    }

    void store(List<Batches.Row> rows) throws SQLException {
        for (Batches.Row row : rows) {
            for (int i = 0; i < columns.length; i++) {
                insert.setObject(i + 1, row.values()[columns[i]]);
            }
            insert.addBatch();
        }
        try {
            insert.executeBatch();
        } catch (BatchUpdateException e) {
            int failed = (int) Arrays.stream(e.getUpdateCounts())
                    .takeWhile(count -> count != Statement.EXECUTE_FAILED)
                    .count();
            String problem =
                    e.getNextException() instanceof JdbcException first ? first.getOriginalMessage() : e.getMessage();
            throw new UserError(file.place(rows.get(failed).position()) + ": " + problem);
        }
    }

    @Override
    public void close() throws SQLException {
        insert.close();
    }
}
