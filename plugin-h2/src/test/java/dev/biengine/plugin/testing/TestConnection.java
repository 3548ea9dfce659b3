package dev.biengine.plugin.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** A JDBC connection whose results come back as text. */
public record TestConnection(String url, Connection jdbc) implements AutoCloseable {
    public static final String RESERVE = "ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 1)";

    private static final AtomicInteger DATABASES = new AtomicInteger();

    /** A URL that no other test uses. */
    public static String memoryUrl() {
        return "jdbc:h2:mem:test" + DATABASES.incrementAndGet();
    }

    public static TestConnection open() throws SQLException {
        return open(memoryUrl());
    }

    public static TestConnection open(String url) throws SQLException {
        return open(url, "sa");
    }

    /** For a user whose password is their name. */
    public static TestConnection open(String url, String user) throws SQLException {
        return new TestConnection(url, DriverManager.getConnection(url, user, user));
    }

    /** Another connection to the same database. */
    public TestConnection connectAs(String user) throws SQLException {
        return open(url, user);
    }

    public Database database() {
        return ((SessionLocal) ((JdbcConnection) jdbc).getSession()).getDatabase();
    }

    public void execute(String... statements) throws SQLException {
        rows(statements);
    }

    /** Runs the statements, and returns the rows of all that are queries, each as its values joined by {@code |}. */
    public List<String> rows(String... statements) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = jdbc.createStatement()) {
            for (String sql : statements) {
                if (statement.execute(sql)) {
                    rows.addAll(rows(statement.getResultSet()));
                }
            }
        }
        return rows;
    }

    public static List<String> rows(ResultSet result) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                row.add(result.getString(column));
            }
            rows.add(row.toString());
        }
        return rows;
    }

    /** Some columns of JOBS for the latest execution of a text that has no quote in it. */
    public String lastJob(String sql, String columns) throws SQLException {
        return rows("SELECT " + columns + " FROM INFORMATION_SCHEMA.JOBS WHERE query = '" + sql
                        + "' ORDER BY creation_time DESC LIMIT 1")
                .get(0);
    }

    /** The code and the message of the error that a statement must fail with, without the SQL that H2 appends. */
    public String error(String sql) {
        try {
            execute(sql);
        } catch (SQLException e) {
            return e.getErrorCode() + ": " + e.getMessage().split("; SQL statement:")[0];
        }
        throw new AssertionError("No error from " + sql);
    }

    @Override
    public void close() throws SQLException {
        jdbc.close();
    }
}
