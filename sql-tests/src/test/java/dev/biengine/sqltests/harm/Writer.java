package dev.biengine.sqltests.harm;

import dev.biengine.tools.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Small transactions all over a table, which change no report's answer once they are committed: each deletes a row,
 * puts it back, and counts a visit in a column that no report reads.
 *
 * @param number which of the application's writers this is; no two touch the same row
 */
record Writer(Tables tables, int number, int table) {
    static final int MAX_WRITERS = 4;

    private static final int PAUSE_MILLIS = 20;

    /** Throws if a statement fails, or if a commit turns out to be lost. */
    void writeUntil(AtomicBoolean done, Connection connection) throws SQLException, InterruptedException {
        String facts = Tables.name(table);
        int counterKey = 1 + number;
        Random random = new Random(number);
        connection.setAutoCommit(false);
        int commits = 0;
        do {
            int key = counterKey + MAX_WRITERS * random.nextInt(1, tables.rows() / MAX_WRITERS);
            Sql.execute(connection, "DELETE FROM " + facts + " WHERE id = " + key);
            Sql.execute(connection, tables.insert(table, key, key));
            Sql.execute(connection, "UPDATE " + facts + " SET visits = visits + 1 WHERE id = " + counterKey);
            connection.commit();
            commits++;
            Thread.sleep(PAUSE_MILLIS);
        } while (!done.get());
        try (Statement statement = connection.createStatement();
                ResultSet visits =
                        statement.executeQuery("SELECT visits FROM " + facts + " WHERE id = " + counterKey)) {
            if (!visits.next() || visits.getInt(1) != commits) {
                throw new IllegalStateException("Some of " + commits + " commits are lost");
            }
        }
    }
}
