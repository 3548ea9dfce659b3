package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.plugin.internals.AnalysisAccess;
import java.util.Set;
import org.h2.engine.SessionLocal;
import org.h2.expression.aggregate.AbstractAggregate;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.value.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * One of H2's aggregates, fed from outside.
 *
 * @param type the type of its results, or UNKNOWN if they may have any
 */
public record H2Aggregate(AbstractAggregate aggregate, TypeInfo type, SessionLocal session) implements HostAggregate {
    private static final Set<AggregateType> COMBINING =
            Set.of(AggregateType.SUM, AggregateType.BIT_AND_AGG, AggregateType.BIT_OR_AGG, AggregateType.BIT_XOR_AGG);

    @Override
    public Object start() {
        return H2Errors.guarded(() -> AnalysisAccess.start(aggregate));
    }

    @Override
    public void add(Object state, @Nullable Object[] arguments) {
        try {
            AnalysisAccess.add(aggregate, session, state, H2Values.toH2(arguments));
        } catch (RuntimeException e) {
            throw H2Errors.failure(e);
        }
    }

    @Override
    public @Nullable Object result(Object state) {
        return H2Values.fromH2(H2Errors.guarded(() -> AnalysisAccess.result(aggregate, session, state)), type);
    }

    @Override
    public boolean combinesResults() {
        return aggregate instanceof Aggregate builtIn
                && COMBINING.contains(builtIn.getAggregateType())
                && !builtIn.isDistinct()
                && builtIn.getFilterCondition() == null;
    }
}
