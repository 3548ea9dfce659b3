package dev.biengine.sqltests;

import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection, which prepares each text with parameters once and runs it again, as applications do. */
public final class Client implements AutoCloseable {
    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Client(Connection connection) {
        this.connection = connection;
    }

    public Connection connection() {
        return connection;
    }

    /** Evaluates SQL expressions, separated by commas, to values for parameters. */
    public List<@Nullable Object> values(String expressions) throws SQLException {
        if (expressions.isEmpty()) {
            return List.of();
        }
        Answer answer = Answer.of(connection, "SELECT " + expressions);
        List<@Nullable Object> values = new ArrayList<>(answer.rows().get(0));
        for (int i = 0; i < values.size(); i++) {
            if (answer.columns().get(i).jdbcType() == Types.VARBINARY && values.get(i) instanceof String hex) {
                values.set(i, HexFormat.of().parseHex(hex));
            }
        }
        return values;
    }

    public Outcome run(String sql) {
        return run(sql, List.of(), 0);
    }

    /** Runs a statement, limited to {@code maxRows} rows unless that is 0. */
    public Outcome run(String sql, List<@Nullable Object> parameters, int maxRows) {
        try {
            if (parameters.isEmpty()) {
                try (Statement statement = connection.createStatement()) {
                    statement.setMaxRows(maxRows);
                    return outcome(statement, statement.execute(sql));
                }
            }
            if (!prepared.containsKey(sql)) {
                prepared.put(sql, connection.prepareStatement(sql));
            }
            PreparedStatement statement = prepared.get(sql);
            statement.setMaxRows(maxRows);
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            return outcome(statement, statement.execute());
        } catch (SQLException e) {
            return new Outcome.Failed(e);
        }
    }

    private static Outcome outcome(Statement statement, boolean hasResult) throws SQLException {
        return hasResult
                ? new Outcome.Rows(Answer.read(statement.getResultSet()))
                : new Outcome.Updated(statement.getUpdateCount());
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
