package dev.biengine.plugin.query;

import dev.biengine.parser.statement.EngineMode;
import dev.biengine.plugin.choice.EngineChoice;
import dev.biengine.plugin.choice.Experience;
import dev.biengine.plugin.choice.Fallbacks;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.translate.CompiledQuery;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.result.LocalResult;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** Decides for each execution of one compiled query which engine runs it, and tells the job why if that is H2. */
final class QueryRouter {
    /** H2 may start a subquery once for each outer row, where its indexes beat any scan. */
    private static final int MAX_STARTS_PER_JOB = 2;

    private static final FallbackReason RESTARTED =
            new FallbackReason(ReasonCode.OTHER_REASON, "H2 runs a subquery anew for each row of its outer query");

    private static final FallbackReason NO_TABLE =
            new FallbackReason(ReasonCode.OTHER_REASON, "The query reads no stored table");

    private final Query query;
    private final SessionLocal session;
    private final SessionState state;
    private final AcceleratedRunner runner;
    private boolean topLevel;
    private @Nullable PostponedPlan postponed;
    private @Nullable Boolean readsTables;

    /** H2's modification id at which the next four were found. */
    private long catalogVersion;

    private @Nullable List<TableName> tableNames;
    private @Nullable EngineChoice choice;
    private @Nullable QueryPlans compiled;
    private @Nullable FallbackReason lastingReason;

    private boolean notedAsKeptOut;
    private long jobNumber = -1;
    private int starts;
    /** The choice that waits for the time of this execution. */
    private @Nullable EngineChoice timing;

    private long acceleratorNanos;

    /** Collects profiles while EXPLAIN ANALYZE runs this query, whose engine is then chosen already. */
    private @Nullable List<String> analysis;

    QueryRouter(Query query) {
        this.query = query;
        session = query.getSession();
        state = SessionState.of(session);
        runner = new AcceleratedRunner(query);
    }

    void markTopLevel() {
        topLevel = true;
    }

    boolean isTopLevel() {
        return topLevel;
    }

    /** Leaves H2's own planning until {@link #planInH2}. */
    void postpone(Runnable planner) {
        postponed = new PostponedPlan(query, planner);
    }

    void planInH2() {
        PostponedPlan plan = postponed;
        postponed = null;
        if (plan != null) {
            plan.make();
        }
    }

    /** Runs one execution, in the accelerator or with {@code h2}. */
    @Nullable
    ResultInterface query(long maxRows, @Nullable ResultTarget target, Supplier<@Nullable ResultInterface> h2) {
        if (topLevel && !state.usesQueryCache()) {
            query.disableCache();
        }
        LocalResult accelerated = analysis == null ? tryToAccelerate(maxRows, target != null) : null;
        if (accelerated != null) {
            return QueryAccess.finishResult(query, accelerated, target);
        }
        return runInH2(h2);
    }

    /** Runs the query for EXPLAIN ANALYZE. Returns null if the accelerator did that, and else what {@code h2} gives. */
    @Nullable
    ResultInterface analyze(List<String> profiles, Supplier<ResultInterface> h2) {
        analysis = profiles;
        try {
            LocalResult accelerated = tryToAccelerate(0, false);
            if (accelerated == null) {
                return h2.get();
            }
            accelerated.close();
            return null;
        } finally {
            analysis = null;
        }
    }

    private boolean readsTables() {
        if (readsTables == null) {
            boolean found = false;
            if (query instanceof Select) {
                for (Table table : query.getTables()) {
                    found |= TableName.isUserTable(table);
                }
            }
            readsTables = found;
        }
        return readsTables;
    }

    /** All the rows of the result; null if H2 is to run the query. */
    private @Nullable LocalResult tryToAccelerate(long maxRows, boolean intoTarget) {
        timing = null;
        acceleratorNanos = 0;
        Job job = state.runningJob();
        // A view's own query is shared, and moves from session to session.
        if (job == null || query.getSession() != session) {
            return null;
        }
        followCatalog();
        if (job.lacksTables()) {
            tableNames = tableNames == null ? TableName.usedBy(query) : tableNames;
            job.queried(tableNames);
        }
        FallbackReason reason = state.inactiveReason();
        if (reason == null && state.database().accelerator() instanceof DatabaseAccelerator accelerator) {
            try {
                reason = whyNotNow(
                        state.mode() == EngineMode.AUTO ? accelerator.experience() : null, job, maxRows, intoTarget);
                if (reason == null) {
                    return run(accelerator, job, maxRows);
                }
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError | AssertionError | LinkageError e) {
                reason = Fallbacks.reasonFor(e);
            }
            noteIfKeptOut(reason, accelerator, maxRows);
        }
        job.fellBack(reason == null ? FallbackReason.NO_RESERVATION : reason, readsTables());
        return null;
    }

    /** Tells the recommendation, once, what the query would have read under another reservation. */
    private void noteIfKeptOut(FallbackReason reason, DatabaseAccelerator accelerator, long maxRows) {
        if (notedAsKeptOut
                || (reason.code() != ReasonCode.TABLE_EXCLUDED
                        && reason.code() != ReasonCode.INSUFFICIENT_RESERVATION)) {
            return;
        }
        notedAsKeptOut = true;
        try {
            if (!topLevel && Consumers.whyOnlyH2CanFeed(query) != null) {
                return;
            }
            EngineChoice reads = choice != null ? choice : new EngineChoice(query, accelerator.experience());
            accelerator.noteWanted(reads.wantedColumns(maxRows, state.mode() == EngineMode.AUTO));
        } catch (RuntimeException | StackOverflowError e) {
            // H2 runs the query in any case, unless this was a cancellation.
            Fallbacks.reasonFor(e);
        }
    }

    private @Nullable ResultInterface runInH2(Supplier<@Nullable ResultInterface> h2) {
        EngineChoice waiting = timing;
        if (waiting == null) {
            planInH2();
            return h2.get();
        }
        long start = System.nanoTime();
        boolean finished = false;
        try {
            planInH2();
            ResultInterface result = h2.get();
            finished = result == null || !result.isLazy();
            return result;
        } finally {
            waiting.h2Took(System.nanoTime() - start, acceleratorNanos, finished);
        }
    }

    /**
     * Null if the accelerator is to run an execution that starts now; there is then a {@link #plan}.
     *
     * @param experience what AUTO chooses by; null to skip that choice
     * @param intoTarget whether the rows go straight into a table
     */
    @Nullable
    FallbackReason whyNotNow(@Nullable Experience experience, Job job, long maxRows, boolean intoTarget) {
        if (lastingReason != null) {
            return lastingReason;
        }
        starts = job.number() == jobNumber ? starts + 1 : 1;
        jobNumber = job.number();
        if (starts > MAX_STARTS_PER_JOB) {
            return RESTARTED;
        }
        if (experience != null) {
            FallbackReason faster = whyH2IsFaster(experience, maxRows);
            if (faster != null) {
                return faster;
            }
        }
        // H2 keeps a view's query from one statement to the next, so its reader changes.
        FallbackReason unfit = topLevel ? null : Consumers.whyOnlyH2CanFeed(query);
        unfit = unfit != null ? unfit : UnconvertedUnions.whyOnlyH2(query, intoTarget);
        if (unfit != null) {
            return unfit;
        }
        if (compiled == null) {
            compile();
        }
        return compiled == null ? lastingReason : Fallbacks.whyUnreadable(session, plan().tables());
    }

    CompiledQuery plan() {
        return Objects.requireNonNull(compiled).first();
    }

    /** H2 compiles a statement anew after any SET or DDL, but goes on using the queries of its views. */
    private void followCatalog() {
        long version = session.getDatabase().getModificationMetaId();
        if (version != catalogVersion) {
            catalogVersion = version;
            tableNames = null;
            choice = null;
            compiled = null;
            lastingReason = null;
        }
    }

    private @Nullable FallbackReason whyH2IsFaster(Experience experience, long maxRows) {
        if (choice == null) {
            choice = new EngineChoice(query, experience);
            if (!state.database().reservation().preferredTables().isEmpty()) {
                lastingReason = Fallbacks.whyExcluded(session, choice.tables());
                if (lastingReason != null) {
                    return lastingReason;
                }
            }
        }
        FallbackReason faster = choice.whyH2IsFaster(maxRows, compiled != null);
        timing = choice.wantsTime() ? choice : null;
        return faster;
    }

    private void compile() {
        QueryPlans candidate;
        try {
            candidate = new QueryPlans(query);
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            lastingReason = Fallbacks.reasonFor(e);
            return;
        }
        List<Table> tables = candidate.first().tables();
        lastingReason = tables.isEmpty() ? NO_TABLE : Fallbacks.whyExcluded(session, tables);
        compiled = lastingReason == null ? candidate : null;
    }

    private LocalResult run(DatabaseAccelerator accelerator, Job job, long maxRows) {
        List<String> profiles = analysis != null ? analysis : Consumers.profilesWantedBy(session);
        AcceleratedRunner.Request request =
                new AcceleratedRunner.Request(accelerator, job, maxRows, topLevel, profiles);
        QueryPlans plans = Objects.requireNonNull(compiled);
        job.queried(plans.tableNames());
        long start = System.nanoTime();
        LocalResult result;
        try {
            result = plans.run(plan -> runner.run(plan, request));
        } finally {
            acceleratorNanos = System.nanoTime() - start;
        }
        if (timing != null && !job.isCacheHit()) {
            timing.acceleratorTook(acceleratorNanos);
        }
        return result;
    }
}
