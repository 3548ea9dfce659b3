package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.time.Instant;
import java.util.ArrayList;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.command.ParserBase;
import org.h2.command.Prepared;
import org.h2.command.Token;
import org.h2.engine.SessionLocal;
import org.h2.util.DateTimeUtils;
import org.h2.value.ValueTimestampTimeZone;
import org.jspecify.annotations.Nullable;

/** The non-public parts of H2's commands. */
public final class CommandAccess {
    private static final VarHandle PREPARED = Members.field(CommandContainer.class, "prepared", Prepared.class);
    private static final VarHandle SQL = Members.field(Command.class, "sql", String.class);
    private static final VarHandle PARAMETERS = Members.field(ParserBase.class, "parameters", ArrayList.class);
    private static final VarHandle COMMAND_START =
            Members.field(SessionLocal.class, "commandStartOrEnd", Instant.class);
    private static final VarHandle TIMESTAMP =
            Members.field(SessionLocal.class, "currentTimestamp", ValueTimestampTimeZone.class);
    private static final MethodHandle IS_RETRYABLE = Members.method(Command.class, "isRetryable", boolean.class);
    private static final MethodHandle AS_IDENTIFIER = Members.method(Token.class, "asIdentifier", String.class);

    private CommandAccess() {}

    /** The statement that the command now holds: recompiling replaces it. */
    public static Prepared prepared(CommandContainer command) {
        return (Prepared) PREPARED.get(command);
    }

    public static void replacePrepared(CommandContainer command, Prepared statement) {
        statement.setCommand(command);
        PREPARED.set(command, statement);
    }

    /** The text that H2 shows for the command. */
    public static String sql(Command command) {
        return (String) SQL.get(command);
    }

    /** When the session's current command started, which saves reading the clock again. */
    public static Instant commandStart(SessionLocal session) {
        return (Instant) COMMAND_START.get(session);
    }

    /** What CURRENT_TIMESTAMP would give. Asking H2 would fix it for the rest of the transaction. */
    public static ValueTimestampTimeZone peekTimestamp(SessionLocal session) {
        ValueTimestampTimeZone fixed = (ValueTimestampTimeZone) TIMESTAMP.get(session);
        return fixed != null ? fixed : DateTimeUtils.currentTimestamp(session.currentTimeZone());
    }

    public static boolean isRetryable(Command command) {
        try {
            return (boolean) IS_RETRYABLE.invokeExact(command);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Null for a literal or a sign. */
    public static @Nullable String identifier(Token token) {
        try {
            return (String) AS_IDENTIFIER.invokeExact(token);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Readies a parser for a different text. */
    public static void forgetParameters(StockParser parser) {
        PARAMETERS.set((ParserBase) parser, (ArrayList<?>) null);
    }

    /** H2's command for several statements, of which all but the first are parsed only when their turn comes. */
    public static Command commandList(SessionLocal session, CommandContainer first, String rest) {
        try {
            return (Command) Patched.COMMAND_LIST.invoke(
                    session, sql(first), first, new ArrayList<Prepared>(), first.getParameters(), rest);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }

    /** Resolved on first use, since that loads a patched class. */
    private static final class Patched {
        static final MethodHandle COMMAND_LIST = Members.constructor(
                Members.type("org.h2.command.CommandList"),
                SessionLocal.class,
                String.class,
                CommandContainer.class,
                ArrayList.class,
                ArrayList.class,
                String.class);
    }
}
