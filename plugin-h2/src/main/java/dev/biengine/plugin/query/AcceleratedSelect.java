package dev.biengine.plugin.query;

import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.choice.Nesting;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.StatementQuery;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.result.LocalResult;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.jspecify.annotations.Nullable;

/** Every SELECT that H2 parses. */
public final class AcceleratedSelect extends Select implements StatementQuery, FromClause.Holder, Nesting {
    private @Nullable QueryRouter router;
    private @Nullable FromClause from;
    private boolean topLevel;
    private boolean nests;
    private @Nullable PostponedPlan postponed;

    public AcceleratedSelect(SessionLocal session, @Nullable Select parent) {
        super(session, parent);
        if (parent instanceof AcceleratedSelect outer) {
            outer.nests = true;
        }
    }

    @Override
    public boolean mayHaveSubqueries() {
        return nests;
    }

    @Override
    public void markTopLevel() {
        topLevel = true;
    }

    @Override
    public @Nullable FromClause fromClause() {
        return from;
    }

    @Override
    public void prepareExpressions() {
        super.prepareExpressions();
        if (from == null && SessionState.of(session).inactiveReason() == null) {
            from = FromClause.capture(this);
        }
    }

    @Override
    public void preparePlan() {
        if (topLevel && from != null && PostponedPlan.pays(from)) {
            postponed = new PostponedPlan(this, super::preparePlan);
        } else {
            super.preparePlan();
        }
    }

    @Override
    public double getCost() {
        plan();
        return super.getCost();
    }

    @Override
    public StringBuilder getPlanSQL(StringBuilder builder, int sqlFlags) {
        plan();
        return super.getPlanSQL(builder, sqlFlags);
    }

    @Override
    protected @Nullable ResultInterface queryWithoutCache(long maxRows, @Nullable ResultTarget target) {
        router = router == null ? new QueryRouter(this) : router;
        LocalResult accelerated = router.tryToAccelerate(maxRows, topLevel);
        if (accelerated != null) {
            return QueryAccess.finishResult(this, accelerated, target);
        }
        plan();
        return router.runInH2(() -> super.queryWithoutCache(maxRows, target));
    }

    private void plan() {
        if (postponed != null) {
            PostponedPlan plan = postponed;
            postponed = null;
            plan.make();
        }
    }
}
