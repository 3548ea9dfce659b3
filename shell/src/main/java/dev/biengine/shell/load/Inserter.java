package dev.biengine.shell.load;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.read.InputFile;
import dev.biengine.tools.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.h2.jdbc.JdbcException;

/** Stores rows with INSERT, so that the table's defaults, constraints and triggers apply. */
final class Inserter implements AutoCloseable {
    /** A statement costs about half of what a row does, so each carries many rows. */
    private static final int VALUES_PER_STATEMENT = 1024;

    private final InputFile file;
    private final int[] columns;
    private final int groupSize;
    private final PreparedStatement insertOne;
    private final PreparedStatement insertGroup;

    Inserter(Connection connection, TableName table, Columns all, List<Integer> filled, InputFile file)
            throws SQLException {
        this.file = file;
        this.columns = filled.stream().mapToInt(Integer::intValue).toArray();
        // A power of two divides a full batch.
        this.groupSize = Math.max(1, Integer.highestOneBit(VALUES_PER_STATEMENT / Math.max(1, columns.length)));
        String names = filled.stream().map(all.names()::get).map(Sql::quote).collect(Collectors.joining(", "));
        String start = "INSERT INTO " + table.sql() + " (" + names + ") VALUES ";
        String row = "(" + String.join(", ", Collections.nCopies(columns.length, "?")) + ")";
        this.insertOne = connection.prepareStatement(start + row);
        this.insertGroup = connection.prepareStatement(start + String.join(", ", Collections.nCopies(groupSize, row)));
    }

    void store(List<Batches.Row> rows) {
        int done = 0;
        for (; done + groupSize <= rows.size(); done += groupSize) {
            List<Batches.Row> group = rows.subList(done, done + groupSize);
            try {
                execute(insertGroup, group);
            } catch (SQLException e) {
                // The statement has been undone. Its rows are tried again only to name the one at fault.
                storeSingly(group);
                throw failure(group.get(0), e);
            }
        }
        storeSingly(rows.subList(done, rows.size()));
    }

    private void storeSingly(List<Batches.Row> rows) {
        for (Batches.Row row : rows) {
            try {
                execute(insertOne, List.of(row));
            } catch (SQLException e) {
                throw failure(row, e);
            }
        }
    }

    private void execute(PreparedStatement insert, List<Batches.Row> rows) throws SQLException {
        int parameter = 0;
        for (Batches.Row row : rows) {
            for (int column : columns) {
                insert.setObject(++parameter, row.values()[column]);
            }
        }
        insert.executeUpdate();
    }

    private UserError failure(Batches.Row row, SQLException cause) {
        String problem = cause instanceof JdbcException h2 ? h2.getOriginalMessage() : cause.getMessage();
        return new UserError(file.place(row.position()) + ": " + problem);
    }

    @Override
    public void close() throws SQLException {
        insertOne.close();
        insertGroup.close();
    }
}
