package dev.biengine.plugin.command;

import dev.biengine.plugin.informationschema.SystemViews;
import dev.biengine.plugin.internals.StateHolder;
import dev.biengine.plugin.internals.StockParser;
import dev.biengine.plugin.query.DatabaseAccelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.StatementQuery;
import dev.biengine.plugin.state.Swaps;
import java.util.ArrayList;
import java.util.HashMap;
import org.h2.command.Command;
import org.h2.command.Prepared;
import org.h2.command.Token;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** What the patched classes of H2 call. */
public final class Hooks {
    private Hooks() {}

    /** Stands in for {@code Parser.prepareCommand}: every text that a client sends. */
    public static Command prepareCommand(StockParser parser, SessionLocal session, @Nullable String sql) {
        attach(session);
        String text = sql == null ? "" : sql;
        Command command;
        try {
            command = Swaps.parse(session, () -> prepareInEitherDialect(parser, session, text));
        } catch (DbException e) {
            JobRecorder.recordRefusal(SessionState.of(session), text, e);
            throw e;
        }
        if (command instanceof RecordedCommand single) {
            single.sentAs(text);
            return single;
        }
        // H2 prepares what follows a DDL statement as a text of its own, and recurses to run it. That is no new script,
        // and a wrapper's frames would shorten the longest text that fits the stack.
        return SessionState.of(session).runsStatementList()
                ? command
                : new StatementListCommand(session, text, command);
    }

    /** Stands in for {@code Parser.prepare}: RUNSCRIPT, EXECUTE IMMEDIATE, and SQL that H2 has stored or generated. */
    public static Prepared prepare(StockParser parser, SessionLocal session, String sql) {
        attach(session);
        boolean stored = session.isParsingCreateView() || session.getDatabase().isStarting();
        if (stored) {
            return parser.stockPrepare(sql);
        }
        // Any other caller is inside a statement that has announced its tables, or runs in the background.
        return Swaps.isBetweenSteps(session)
                ? Swaps.parse(session, () -> prepareStatement(parser, session, sql))
                : prepareStatement(parser, session, sql);
    }

    private static Prepared prepareStatement(StockParser parser, SessionLocal session, String sql) {
        Prepared statement;
        try {
            statement = parser.stockPrepare(sql);
        } catch (DbException refusal) {
            return new SecondReading(parser, session, sql, refusal).prepare();
        }
        return Statements.overrule(session, statement);
    }

    /** Stands in for {@code Parser.parse} where it compiles or recompiles a client's statement. */
    @SuppressWarnings("NonApiType") // The signature is H2's.
    public static Prepared parse(
            StockParser parser, SessionLocal session, String sql, @Nullable ArrayList<Token> tokens) {
        Prepared statement = parser.stockParse(sql, tokens);
        if (statement instanceof StatementQuery query) {
            query.markTopLevel();
            return statement;
        }
        return Statements.overrule(session, statement);
    }

    /** Makes the map that INFORMATION_SCHEMA, old or new, puts its tables in when it is first read. */
    @SuppressWarnings("NonApiType") // The signature is H2's.
    public static HashMap<String, Table> newStringMap(Database database, int capacity) {
        HashMap<String, Table> tables = database.newStringMap(capacity);
        for (Table view : SystemViews.create(database.getSchema(database.sysIdentifier("INFORMATION_SCHEMA")))) {
            tables.put(view.getName(), view);
        }
        return tables;
    }

    public static void storeClosing(StateHolder store) {
        if (store.biEngineState() instanceof DatabaseState state) {
            state.capacity().close();
        }
    }

    private static Command prepareInEitherDialect(StockParser parser, SessionLocal session, String sql) {
        try {
            return parser.stockPrepareCommand(sql);
        } catch (DbException refusal) {
            return PostgresHandshake.needsNothingDone(session, sql)
                    ? parser.stockPrepareCommand("")
                    : new SecondReading(parser, session, sql, refusal).prepareCommand();
        }
    }

    /** Gives a database its state before it first parses anything, its own stored views included. */
    private static void attach(SessionLocal session) {
        Database database = session.getDatabase();
        StateHolder holder = StateHolder.of(database);
        if (holder.biEngineState() == null) {
            synchronized (holder) {
                if (holder.biEngineState() == null) {
                    DatabaseState state = new DatabaseState(database, DatabaseAccelerator::new);
                    holder.biEngineState(state);
                    state.capacity().resumeInBackground();
                }
            }
        }
    }
}
