package dev.biengine.plugin.query;

import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.StatementQuery;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.jspecify.annotations.Nullable;

/** Every SELECT that H2 parses. */
public final class AcceleratedSelect extends Select implements StatementQuery {
    private static final FallbackReason UNSUPPORTED =
            new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, "SELECT is not accelerated");

    public AcceleratedSelect(SessionLocal session, @Nullable Select parent) {
        super(session, parent);
    }

    @Override
    public void markTopLevel() {}

    @Override
    protected @Nullable ResultInterface queryWithoutCache(long maxRows, @Nullable ResultTarget target) {
        SessionState state = SessionState.of(session);
        Job job = state.runningJob();
        if (job != null) {
            FallbackReason inactive = state.inactiveReason();
            job.fellBack(inactive != null ? inactive : UNSUPPORTED, true);
        }
        return super.queryWithoutCache(maxRows, target);
    }
}
