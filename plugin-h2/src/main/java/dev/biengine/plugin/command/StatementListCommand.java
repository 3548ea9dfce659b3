package dev.biengine.plugin.command;

import dev.biengine.parser.masking.SqlOrigin;
import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.StatementTypes;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobStatement;
import dev.biengine.plugin.state.Reach;
import dev.biengine.plugin.state.SessionState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.h2.command.Command;
import org.h2.command.CommandContainer;
import org.h2.command.dml.NoOperation;
import org.h2.engine.DbObject;
import org.h2.engine.SessionLocal;
import org.h2.expression.ParameterInterface;
import org.h2.result.ResultInterface;
import org.h2.result.ResultWithGeneratedKeys;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** Puts a SCRIPT job around H2's command for several statements in one text, whose class cannot be extended. */
final class StatementListCommand extends CommandContainer {
    private final Command statements;
    private final String text;
    private final SessionState state;
    private final JobRecorder recorder;
    /** Only while H2 takes the snapshot: each of the statements then has its own. */
    private final Presence presence;

    StatementListCommand(SessionLocal session, String text, Command statements) {
        super(session, CommandAccess.sql(statements), new NoOperation(session));
        this.statements = statements;
        this.text = text;
        this.state = SessionState.of(session);
        this.recorder = new JobRecorder(state);
        this.presence = new Presence(state, () -> Reach.CATALOG, this::checkCanceled);
    }

    @Override
    public ResultInterface query(long maxRows) {
        return run(() -> statements.query(maxRows));
    }

    @Override
    public ResultWithGeneratedKeys update(@Nullable Object generatedKeysRequest) {
        return run(() -> statements.update(generatedKeysRequest));
    }

    private <T> T run(Supplier<T> execution) {
        presence.leave();
        boolean outer = state.runsStatementList();
        state.setRunsStatementList(true);
        try {
            return recorder.isReserved() && state.runningJob() == null ? record(execution) : execution.get();
        } finally {
            state.setRunsStatementList(outer);
        }
    }

    private <T> T record(Supplier<T> execution) {
        Job job = recorder.begin(
                null,
                new JobStatement(text, SqlOrigin.CLIENT, StatementTypes.SCRIPT, List.of()),
                CommandAccess.commandStart(session));
        T result;
        try {
            result = execution.get();
        } catch (RuntimeException | Error e) {
            recorder.end(job, e);
            throw e;
        }
        recorder.end(job, null);
        return result;
    }

    @Override
    public void stop(boolean commitIfAutoCommit) {
        presence.leave();
        recorder.stop();
        statements.stop(commitIfAutoCommit);
    }

    @Override
    @SuppressWarnings("NonApiType") // The signature is H2's.
    public ArrayList<? extends ParameterInterface> getParameters() {
        return statements.getParameters();
    }

    @Override
    public boolean isTransactional() {
        return statements.isTransactional();
    }

    @Override
    public boolean isQuery() {
        return statements.isQuery();
    }

    @Override
    public boolean isReadOnly() {
        return statements.isReadOnly();
    }

    @Override
    public boolean isCacheable() {
        return statements.isCacheable();
    }

    @Override
    public ResultInterface queryMeta() {
        return statements.queryMeta();
    }

    @Override
    public int getCommandType() {
        return statements.getCommandType();
    }

    @Override
    public Set<DbObject> getDependencies() {
        return presence.enterWith(statements::getDependencies);
    }

    @Override
    public void invalidateCachedResult(Table table) {
        ReleaseAccess.invalidateCachedResult(statements, table);
    }

    @Override
    protected boolean isRetryable() {
        return CommandAccess.isRetryable(statements);
    }
}
