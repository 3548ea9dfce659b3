package dev.biengine.plugin.command;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import java.util.concurrent.Callable;

/** The SQL function {@code MID_STATEMENT(n)}, which lets a test act while a statement runs. It returns its argument. */
public final class MidStatement {
    private static final ThreadLocal<Callable<?>> ACTION = new ThreadLocal<>();

    private MidStatement() {}

    /** For the statements that this thread sends. */
    static void define(TestConnection db, Callable<?> action) throws SQLException {
        ACTION.set(action);
        db.execute("CREATE ALIAS MID_STATEMENT FOR '" + MidStatement.class.getName() + ".act'");
    }

    public static int act(int value) throws Exception {
        ACTION.get().call();
        return value;
    }
}
