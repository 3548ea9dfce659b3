package dev.biengine.plugin.query;

import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.StatementQuery;
import org.h2.command.query.Query;
import org.h2.command.query.SelectUnion;
import org.h2.engine.SessionLocal;
import org.h2.result.LocalResult;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.jspecify.annotations.Nullable;

/** Every UNION, EXCEPT and INTERSECT that H2 parses. */
public final class AcceleratedUnion extends SelectUnion implements StatementQuery {
    private @Nullable QueryRouter router;
    private boolean topLevel;
    private @Nullable PostponedPlan postponed;

    public AcceleratedUnion(SessionLocal session, UnionType type, Query left, Query right) {
        super(session, type, left, right);
    }

    @Override
    public void markTopLevel() {
        topLevel = true;
    }

    @Override
    public void preparePlan() {
        if (topLevel && SessionState.of(session).inactiveReason() == null) {
            postponed = new PostponedPlan(this, super::preparePlan);
        } else {
            super.preparePlan();
        }
    }

    @Override
    protected @Nullable ResultInterface queryWithoutCache(long maxRows, @Nullable ResultTarget target) {
        router = router == null ? new QueryRouter(this) : router;
        LocalResult accelerated = router.tryToAccelerate(maxRows, topLevel);
        if (accelerated != null) {
            return QueryAccess.finishResult(this, accelerated, target);
        }
        if (postponed != null) {
            PostponedPlan plan = postponed;
            postponed = null;
            plan.make();
        }
        return router.runInH2(() -> super.queryWithoutCache(maxRows, target));
    }
}
