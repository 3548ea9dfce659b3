package dev.biengine.plugin.command;

import dev.biengine.parser.statement.ObjectName;
import java.util.ArrayList;
import java.util.Objects;
import java.util.function.Function;
import org.h2.command.Command;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.result.ResultInterface;
import org.h2.schema.Schema;
import org.jspecify.annotations.Nullable;

/** One of BI Engine's own statements. */
abstract class EngineStatement extends Prepared {
    private volatile @Nullable Command running;

    EngineStatement(SessionLocal session, String sql) {
        super(session);
        setSQL(sql, null);
        setParameterList(new ArrayList<>());
    }

    /** The value of {@code statement_type} in JOBS. */
    abstract String statementType();

    /** Names are resolved when it runs, and H2 could not parse it again. */
    @Override
    public final boolean needRecompile() {
        return false;
    }

    @Override
    public @Nullable ResultInterface queryMeta() {
        return null;
    }

    @Override
    public boolean isRetryable() {
        return false;
    }

    @Override
    public int getType() {
        return CommandInterface.UNKNOWN;
    }

    final Schema schemaOf(ObjectName name) {
        return getDatabase().getSchema(Objects.requireNonNullElse(name.schema(), session.getCurrentSchemaName()));
    }

    /** Executes a command as a part of this statement, so that cancelling the one cancels the other. */
    final <T> T execute(Command part, Function<Command, T> execution) {
        running = part;
        try {
            checkCanceled();
            return execution.apply(part);
        } catch (DbException e) {
            // Uses up this statement's own cancellation, which would otherwise stop its next execution.
            checkCanceled();
            throw e;
        } finally {
            running = null;
        }
    }

    /** From any thread. */
    final void cancel() {
        Command part = running;
        if (part != null) {
            part.cancel();
        }
    }
}
