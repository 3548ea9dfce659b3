package dev.biengine.plugin.query;

import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.choice.Nesting;
import dev.biengine.plugin.job.TableCollector;
import dev.biengine.plugin.state.SessionState;
import dev.biengine.plugin.state.VariableFolding;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.expression.ExpressionVisitor;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.jspecify.annotations.Nullable;

/** Every SELECT that H2 parses. */
public final class AcceleratedSelect extends Select implements RoutedQuery, FromClause.Holder, Nesting {
    private @Nullable QueryRouter router;
    private @Nullable FromClause from;
    private boolean nests;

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
    public @Nullable FromClause fromClause() {
        return from;
    }

    @Override
    public void prepareExpressions() {
        super.prepareExpressions();
        VariableFolding.foldIntoRanges(this);
        // Capturing simplifies join conditions early, which would show in the stored text of a view.
        if (from == null
                && !session.isParsingCreateView()
                && SessionState.of(session).inactiveReason() == null) {
            from = FromClause.capture(this);
        }
    }

    @Override
    public void preparePlan() {
        if (router != null && router.isTopLevel() && from != null && PostponedPlan.pays(from)) {
            router.postpone(super::preparePlan);
        } else {
            super.preparePlan();
        }
    }

    @Override
    public boolean isEverything(ExpressionVisitor visitor) {
        TableCollector.visitOverlooked(this, visitor);
        return super.isEverything(visitor);
    }

    @Override
    protected @Nullable ResultInterface queryWithoutCache(long maxRows, @Nullable ResultTarget target) {
        return router().query(maxRows, target, () -> super.queryWithoutCache(maxRows, target));
    }

    @Override
    public QueryRouter router() {
        router = router == null ? new QueryRouter(this) : router;
        return router;
    }
}
