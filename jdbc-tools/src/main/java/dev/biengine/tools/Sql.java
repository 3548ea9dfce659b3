package dev.biengine.tools;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** One-line forms of common JDBC calls. */
public final class Sql {
    private Sql() {}

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
