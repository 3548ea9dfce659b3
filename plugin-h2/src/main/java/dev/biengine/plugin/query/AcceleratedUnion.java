package dev.biengine.plugin.query;

import dev.biengine.plugin.job.TableCollector;
import dev.biengine.plugin.state.SessionState;
import org.h2.command.query.Query;
import org.h2.command.query.SelectUnion;
import org.h2.engine.SessionLocal;
import org.h2.expression.ExpressionVisitor;
import org.h2.result.ResultInterface;
import org.h2.result.ResultTarget;
import org.jspecify.annotations.Nullable;

/** Every UNION, EXCEPT and INTERSECT that H2 parses. */
public final class AcceleratedUnion extends SelectUnion implements RoutedQuery {
    private @Nullable QueryRouter router;

    public AcceleratedUnion(SessionLocal session, UnionType type, Query left, Query right) {
        super(session, type, left, right);
    }

    @Override
    public void preparePlan() {
        if (router != null && router.isTopLevel() && SessionState.of(session).inactiveReason() == null) {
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
