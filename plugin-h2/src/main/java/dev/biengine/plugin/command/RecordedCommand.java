package dev.biengine.plugin.command;

import dev.biengine.parser.masking.SqlOrigin;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.plugin.internals.CommandAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.StatementTypes;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobStatement;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.job.TableCollector;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.Activity;
import dev.biengine.plugin.state.Reach;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.StatementQuery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.h2.command.CommandContainer;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.engine.DbObject;
import org.h2.engine.IsolationLevel;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.mvstore.db.MVTable;
import org.h2.result.ResultInterface;
import org.h2.result.ResultWithGeneratedKeys;
import org.h2.table.QueryExpressionTable;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** H2's command for one statement, with a job around each execution. The patched H2 allocates these. */
public final class RecordedCommand extends CommandContainer {
    private static final long OUTDATED = -1;
    private static final FallbackReason TARGET_READ_BY_H2 =
            new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, "H2 reads the target of UPDATE, DELETE and MERGE");

    private final SessionState state;
    private final JobRecorder recorder;
    private final Presence presence;
    private final boolean createsReservation;
    private String text;
    private SqlOrigin origin = SqlOrigin.CLIENT;
    private @Nullable WildcardRereading rereading;
    private @Nullable DbException scriptFailure;
    private @Nullable JobStatement statement;
    private long describedAtMetaId;
    private List<Table> countedTables = List.of();
    private @Nullable RequiredMode requiredMode;

    public RecordedCommand(SessionLocal session, String sql, Prepared prepared) {
        super(session, sql, prepared);
        this.state = SessionState.of(session);
        this.recorder = new JobRecorder(state);
        this.presence = new Presence(state, this::reach, this::checkCanceled);
        this.createsReservation = prepared instanceof AlterCapacityStatement;
        this.text = sql;
        if (prepared instanceof StatementQuery query) {
            query.markTopLevel();
        }
    }

    /** H2 itself keeps the text without its semicolon, or after rewriting. */
    void sentAs(String text) {
        this.text = text;
    }

    void issuedBy(SqlOrigin origin) {
        this.origin = origin;
    }

    void rereadWith(WildcardRereading rereading) {
        this.rereading = rereading;
    }

    @Override
    public ResultInterface query(long maxRows) {
        boolean followsAnother = state.runsStatementList() && state.runningCommand() == null && presence.hasEntered();
        Activity running = presence.start();
        ResultInterface result = recordQuery(maxRows);
        if (result.isLazy()) {
            if (followsAnother || running.isStep()) {
                // H2 discards the result, and never stops the command.
                presence.leave();
            } else {
                running.goesOnIn(result);
            }
        }
        return result;
    }

    private ResultInterface recordQuery(long maxRows) {
        rereadIfOutdated();
        boolean required = state.mode() == EngineMode.REQUIRED;
        if (!recorder.isReserved() && !required) {
            return super.query(maxRows);
        }
        Job job = begin();
        ResultInterface result;
        try {
            result = super.query(maxRows);
            if (job != null && CommandAccess.prepared(this) instanceof StatementQuery) {
                judge(job, result, required);
            }
        } catch (RuntimeException | Error e) {
            end(job, e);
            throw e;
        }
        end(job, null);
        if (!countedTables.isEmpty() && state.inactiveReason() == null) {
            Optional.ofNullable(state.database().accelerator())
                    .ifPresent(accelerator -> countedTables.forEach(accelerator::warm));
        }
        return result;
    }

    @Override
    public ResultWithGeneratedKeys update(@Nullable Object generatedKeysRequest) {
        presence.start();
        rereadIfOutdated();
        try {
            return StatementReach.of(CommandAccess.prepared(this)) instanceof Reach.Everything
                    ? state.database().redefinitions().run(() -> recordUpdate(generatedKeysRequest))
                    : recordUpdate(generatedKeysRequest);
        } catch (DbException e) {
            if (!(CommandAccess.prepared(this) instanceof ScriptStatement)) {
                throw e;
            }
            // H2 would undo the steps that succeeded, but a block is no transaction.
            scriptFailure = e;
            return ResultWithGeneratedKeys.of(0);
        } finally {
            ReleaseAccess.statementEnded(CommandAccess.prepared(this));
        }
    }

    private ResultWithGeneratedKeys recordUpdate(@Nullable Object generatedKeysRequest) {
        if (!recorder.isReserved() && !createsReservation) {
            return super.update(generatedKeysRequest);
        }
        Job job = begin();
        ResultWithGeneratedKeys result;
        try {
            result = super.update(generatedKeysRequest);
        } catch (RuntimeException | Error e) {
            end(job, e);
            throw e;
        }
        end(job, null);
        return result;
    }

    @Override
    public void stop(boolean commitIfAutoCommit) {
        try {
            recorder.stop();
            super.stop(commitIfAutoCommit);
        } finally {
            presence.leave();
        }
        if (!isTransactional()) {
            // Dropping the reservation's table frees the memory now, not at the next statement.
            state.database().capacity().refresh();
        }
        DbException failure = scriptFailure;
        if (failure != null) {
            scriptFailure = null;
            throw failure;
        }
    }

    /** H2 asks for these first of all, in each execution. */
    @Override
    public Set<DbObject> getDependencies() {
        return presence.enterWith(this::findDependencies);
    }

    private Set<DbObject> findDependencies() {
        Set<DbObject> dependencies = super.getDependencies();
        for (DbObject dependency : dependencies) {
            if (dependency instanceof QueryExpressionTable) {
                return withTablesUnderViews(dependencies);
            }
        }
        return dependencies;
    }

    @Override
    public void cancel() {
        super.cancel();
        if (CommandAccess.prepared(this) instanceof EngineStatement ours) {
            ours.cancel();
        }
    }

    private Reach reach() {
        if (rereading != null && rereading.isOutdated()) {
            return Reach.EVERYTHING;
        }
        return StatementReach.of(CommandAccess.prepared(this));
    }

    /** H2 itself takes no snapshot of a table under a view on a view. */
    private Set<DbObject> withTablesUnderViews(Set<DbObject> dependencies) {
        if (recorder.isReserved() && session.getIsolationLevel() == IsolationLevel.READ_COMMITTED && onlyReads()) {
            TableCollector read = new TableCollector();
            CommandAccess.prepared(this).collectDependencies(read);
            read.tables().stream().filter(MVTable.class::isInstance).forEach(dependencies::add);
        }
        return dependencies;
    }

    private boolean onlyReads() {
        return CommandAccess.prepared(this) instanceof StatementQuery && isReadOnly();
    }

    private void rereadIfOutdated() {
        if (rereading != null && rereading.isOutdated()) {
            Prepared current = rereading.prepare(CommandAccess.prepared(this).getParameters());
            CommandAccess.replacePrepared(this, current);
            statement = null;
        }
    }

    private @Nullable Job begin() {
        Job job = recorder.begin(this, describe(), CommandAccess.commandStart(session));
        int type = getCommandType();
        if (job != null
                && (type == CommandInterface.UPDATE
                        || type == CommandInterface.DELETE
                        || type == CommandInterface.MERGE)) {
            job.fellBack(TARGET_READ_BY_H2, true);
        }
        return job;
    }

    private void end(@Nullable Job job, @Nullable Throwable failure) {
        if (job != null && describedAtMetaId == OUTDATED) {
            job.recompiled(describe());
        }
        recorder.end(job, failure);
    }

    private void judge(Job job, ResultInterface result, boolean required) {
        if (!job.hasReports()) {
            job.reusedResult();
        }
        if (required) {
            requiredMode = requiredMode == null ? new RequiredMode(session) : requiredMode;
            job.recompiled(describe());
            requiredMode.enforce(job, result);
        }
    }

    private JobStatement describe() {
        long metaId = getDatabase().getModificationMetaId();
        if (statement == null || describedAtMetaId != metaId) {
            Prepared prepared = CommandAccess.prepared(this);
            String type = prepared instanceof EngineStatement ours ? ours.statementType() : StatementTypes.of(prepared);
            statement = new JobStatement(text, origin, type, TableName.usedBy(prepared));
            countedTables = prepared.needRecompile()
                    ? List.of()
                    : WarmingCounts.tablesOf(prepared, state.database().reservation());
            // The statement may still refer to tables that have been dropped or replaced.
            describedAtMetaId = prepared.needRecompile() ? OUTDATED : metaId;
        }
        return statement;
    }
}
