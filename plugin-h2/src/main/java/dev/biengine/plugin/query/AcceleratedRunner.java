package dev.biengine.plugin.query;

import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.memory.Shortage;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.plugin.host.H2Errors;
import dev.biengine.plugin.host.PlanRun;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.materialized.ViewRewrite;
import dev.biengine.plugin.result.ResultCache;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.translate.CompiledQuery;
import java.util.List;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.result.LocalResult;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** Runs the executions of one query that go to the accelerator, and reports them to their jobs. */
final class AcceleratedRunner {
    private final Query query;
    private final SessionLocal session;
    /** The catalog and the session's settings that the query's names were resolved in. */
    private final long catalogVersion;

    private final int sessionVersion;

    AcceleratedRunner(Query query) {
        this.query = query;
        session = query.getSession();
        catalogVersion = session.getDatabase().getModificationMetaId();
        sessionVersion = session.getModificationId();
    }

    /**
     * One execution.
     *
     * @param topLevel whether the query is the whole statement
     * @param profiles collects the plans for EXPLAIN ANALYZE
     */
    record Request(
            DatabaseAccelerator accelerator,
            Job job,
            long maxRows,
            boolean topLevel,
            @Nullable List<String> profiles) {}

    /** All the rows of the result. */
    LocalResult run(CompiledQuery plan, Request request) {
        plan.checkValues();
        LastingCancellation cancellation = new LastingCancellation(query::checkCanceled);
        StatementContext statement = request.accelerator().newStatement(cancellation);
        QueryResult<Value[]> answer;
        try {
            answer = cancellation.around(() -> statement.narrowingIfRefused(() -> answer(plan, request, statement)));
        } catch (DbException e) {
            if (H2Errors.isCancellation(e)) {
                report(request, statement, 0);
            }
            throw e;
        } finally {
            request.accelerator().limitsMet().add(statement.memory().shortages());
        }
        LocalResult result = QueryAccess.newResult(query);
        answer.rows().forEach(result::addRow);
        if (request.topLevel()) {
            // H2's own reuse of results misses some commits, and would hide later executions from JOBS.
            query.disableCache();
        }
        report(request, statement, answer.bytesScanned());
        return result;
    }

    /** For an execution that ends in the accelerator, with its rows or by a cancel. */
    private static void report(Request request, StatementContext statement, long bytesScanned) {
        Job job = request.job();
        for (Shortage shortage : statement.memory().shortages()) {
            ReasonCode code = shortage.effect() == Shortage.Effect.SLOWED
                    ? ReasonCode.INPUT_TOO_LARGE
                    : ReasonCode.INSUFFICIENT_RESERVATION;
            job.fellBack(new FallbackReason(code, shortage.message()), shortage.effect() == Shortage.Effect.STREAMED);
        }
        if (request.topLevel()) {
            job.acceleratedWhole(bytesScanned);
        } else {
            job.acceleratedPart(bytesScanned);
        }
    }

    /** From the result cache, from materialized views or from the tables. */
    private QueryResult<Value[]> answer(CompiledQuery plan, Request request, StatementContext statement) {
        DatabaseAccelerator accelerator = request.accelerator();
        PlanRun run = new PlanRun(
                session,
                plan.bindings(),
                accelerator.snapshots().open(session, plan.tables(), request.topLevel()),
                request.maxRows(),
                statement);
        ResultCache.Slot slot =
                mayReuseResults(request) ? accelerator.results().slot(query, catalogVersion, run) : null;
        List<Value[]> known = slot == null ? null : slot.find();
        if (known != null) {
            request.job().reusedResult();
            return new QueryResult<>(known, 0);
        }
        try (ViewRewrite views = accelerator.views().rewrite(run, request.topLevel())) {
            QueryResult<Value[]> answer = views == null
                    ? run.execute(plan.plan(), request.profiles())
                    : views.execute(plan.plan(), request.profiles());
            if (views != null) {
                request.job().considered(views.uses());
            }
            if (slot != null && (views == null || !views.isStale())) {
                slot.store(answer.rows());
            }
            return answer;
        }
    }

    /** JDBC can change the schema under a prepared statement, whose text then no longer says what it reads. */
    private boolean mayReuseResults(Request request) {
        return request.topLevel()
                && request.profiles() == null
                && SessionState.of(session).usesQueryCache()
                && session.getDatabase().getOptimizeReuseResults()
                && sessionVersion == session.getModificationId();
    }
}
