package dev.biengine.plugin.query;

import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.runtime.Cancellation;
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
        QueryResult<Value[]> answer = cancellation.around(() -> answer(plan, request, cancellation));
        LocalResult result = QueryAccess.newResult(query);
        answer.rows().forEach(result::addRow);
        Job job = request.job();
        for (String shortfall : answer.shortfalls()) {
            job.fellBack(new FallbackReason(ReasonCode.INSUFFICIENT_RESERVATION, shortfall), true);
        }
        if (request.topLevel()) {
            // H2's own reuse of results misses some commits, and would hide later executions from JOBS.
            query.disableCache();
            job.acceleratedWhole(answer.bytesScanned());
        } else {
            job.acceleratedPart(answer.bytesScanned());
        }
        return result;
    }

    /** From the result cache, from materialized views or from the tables. */
    private QueryResult<Value[]> answer(CompiledQuery plan, Request request, Cancellation cancellation) {
        DatabaseAccelerator accelerator = request.accelerator();
        PlanRun run = new PlanRun(
                session,
                plan.bindings(),
                accelerator.snapshots().open(session, plan.tables(), request.topLevel()),
                request.maxRows(),
                accelerator.newStatement(cancellation));
        ResultCache.Slot slot =
                mayReuseResults(request) ? accelerator.results().slot(query, catalogVersion, run) : null;
        List<Value[]> known = slot == null ? null : slot.find();
        if (known != null) {
            request.job().reusedResult();
            return new QueryResult<>(known, 0, List.of());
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
