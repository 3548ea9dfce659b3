package dev.biengine.plugin.query;

import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.StatementQuery;
import org.h2.command.query.Query;
import org.h2.command.query.SelectUnion;
import org.h2.engine.SessionLocal;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.jspecify.annotations.Nullable;

/** Every UNION, EXCEPT and INTERSECT that H2 parses. */
public final class AcceleratedUnion extends SelectUnion implements StatementQuery {
    private static final FallbackReason UNSUPPORTED =
            new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, "A set operation is not accelerated");

    public AcceleratedUnion(SessionLocal session, UnionType type, Query left, Query right) {
        super(session, type, left, right);
    }

    @Override
    public void markTopLevel() {}

    @Override
    protected @Nullable ResultInterface queryWithoutCache(long maxRows, @Nullable ResultTarget target) {
        SessionState state = SessionState.of(session);
        Job job = state.runningJob();
        if (job != null) {
            FallbackReason inactive = state.inactiveReason();
            job.fellBack(inactive != null ? inactive : UNSUPPORTED, false);
        }
        return super.queryWithoutCache(maxRows, target);
    }
}
