package sqlline;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;

/** A SQLLine that leaves running and printing SQL to its subclass, and keeps its prompt and its own commands. */
public abstract class EmbeddedSqlLine extends SqlLine {
    /** Returns false to leave the line to SQLLine. */
    protected abstract boolean run(String line, Connection connection, DispatchCallback callback);

    /** Prints the result of one of SQLLine's commands, and returns the number of rows. */
    protected abstract int print(ResultSet result) throws SQLException;

    /** Unlike {@code !connect}, this throws what goes wrong. SQLLine closes the connection when it ends. */
    protected final Connection open(String url, Properties properties) throws SQLException {
        getDatabaseConnections().setConnection(new DatabaseConnection(this, null, url, null, null, properties));
        return getDatabaseConnection().getConnection();
    }

    protected final void refreshCompletions() {
        setCompletions();
    }

    @Override
    final void dispatch(String line, DispatchCallback callback) {
        if (!run(line, getConnection(), callback)) {
            super.dispatch(line, callback);
        }
    }

    @Override
    final int print(ResultSet result, DispatchCallback callback) throws SQLException {
        return print(result);
    }
}
