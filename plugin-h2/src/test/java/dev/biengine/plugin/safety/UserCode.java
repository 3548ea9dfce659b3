package dev.biengine.plugin.safety;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.api.AggregateFunction;
import org.h2.api.Trigger;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.tools.SimpleResultSet;

/** Functions, aggregates and triggers that do more than they declare. H2 needs them public. */
public final class UserCode {
    /** The user of each call of {@link #noted}, {@link Noting} or {@link Rated}. */
    static final List<String> CALLERS = new CopyOnWriteArrayList<>();

    /** The argument of each call of {@link #noted}. */
    static final List<Integer> ARGUMENTS = new CopyOnWriteArrayList<>();

    static final AtomicInteger OFFSET = new AtomicInteger();

    /** What {@link #interlude} does on this thread. */
    static final ThreadLocal<Callable<?>> INTERLUDE = ThreadLocal.withInitial(() -> () -> null);

    private UserCode() {}

    static String alias(String method) {
        return "CREATE ALIAS " + method + " DETERMINISTIC FOR '" + UserCode.class.getName() + "." + method + "'";
    }

    public static int scaled(Connection connection, int value) throws SQLException {
        return value * Integer.parseInt(read(connection, "SELECT @tenant"));
    }

    public static int shifted(int value) {
        return value + OFFSET.get();
    }

    public static int noted(Connection connection, int value) throws SQLException {
        CALLERS.add(read(connection, "SELECT CURRENT_USER"));
        ARGUMENTS.add(value);
        return value;
    }

    /** An empty table. */
    public static ResultSet interlude(Connection connection) throws Exception {
        CALLERS.add(((SessionLocal) ((JdbcConnection) connection).getSession())
                .getUser()
                .getName());
        INTERLUDE.get().call();
        SimpleResultSet table = new SimpleResultSet();
        table.addColumn("N", Types.INTEGER, 0, 0);
        return table;
    }

    private static String read(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return result.getString(1);
        }
    }

    /** A sum, times the factor in the table RATE. */
    public static final class Rated implements AggregateFunction {
        private int factor;
        private int sum;

        @Override
        public void init(Connection connection) throws SQLException {
            CALLERS.add(read(connection, "SELECT CURRENT_USER"));
            factor = Integer.parseInt(read(connection, "SELECT factor FROM rate"));
        }

        @Override
        public int getType(int[] inputTypes) {
            return Types.INTEGER;
        }

        @Override
        public void add(Object value) {
            sum += (Integer) value;
        }

        @Override
        public Object getResult() {
            return sum * factor;
        }
    }

    public static final class Noting implements Trigger {
        @Override
        public void fire(Connection connection, Object[] oldRow, Object[] newRow) throws SQLException {
            noted(connection, 0);
        }
    }
}
