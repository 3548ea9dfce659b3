package dev.biengine.plugin.query;

import dev.biengine.accelerator.explain.PlanText;
import dev.biengine.parser.statement.EngineMode;
import dev.biengine.plugin.choice.Experience;
import dev.biengine.plugin.choice.Fallbacks;
import dev.biengine.plugin.host.H2Names;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.translate.CompiledQuery;
import java.util.stream.IntStream;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/** What would become of a query if it started now. Nothing runs, and AUTO learns nothing. */
final class Forecast {
    private Forecast() {}

    /**
     * The accelerator's plan; null if H2 would run the query, and then the job has the reason.
     *
     * @param hasValues whether all parameters are set, without which AUTO cannot choose
     */
    static @Nullable String of(Query query, boolean hasValues, Job job) {
        SessionLocal session = query.getSession();
        SessionState state = SessionState.of(session);
        Experience experience = hasValues
                        && state.mode() == EngineMode.AUTO
                        && state.database().accelerator() instanceof DatabaseAccelerator accelerator
                ? accelerator.experience().copy()
                : null;
        QueryRouter trial = new QueryRouter(query);
        trial.markTopLevel();
        FallbackReason reason;
        try {
            reason = trial.whyNotNow(experience, job, 0, false);
            if (reason == null) {
                CompiledQuery compiled = trial.plan();
                H2Names names = new H2Names(session, compiled.bindings());
                if (hasValues && names.mayEvaluate()) {
                    // The value of a parameter, an OFFSET or a FETCH is declined only when it is evaluated.
                    compiled.checkValues();
                    IntStream.range(0, compiled.bindings().limits().size()).forEach(names.host()::limit);
                }
                return PlanText.of(compiled.plan(), names, null);
            }
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            reason = Fallbacks.reasonFor(e);
        }
        job.fellBack(reason, false);
        return null;
    }
}
