package dev.biengine.plugin.tuning;

import dev.biengine.accelerator.function.logic.Conditional;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.Argument;
import dev.biengine.plugin.host.H2Aggregate;
import dev.biengine.plugin.value.H2ValueType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.value.TypeInfo;
import org.h2.value.ValueBigint;

/**
 * What rewritten plans need beyond their query's own functions and constants.
 *
 * @param zeroNumber the number of the constant that {@link #zeroValue} gives
 */
public record Rollups(SessionLocal session, PlanBuilder plans, int zeroNumber) {
    public HostValue zeroValue() {
        return new HostValue(bigint(), ValueBigint.get(0));
    }

    RexNode zero() {
        return plans.constant(zeroNumber);
    }

    /** The sum of INTEGER values is a BIGINT, as a count is. */
    AggregateFunction sumOfCounts() {
        Expression[] arguments = {new Argument(TypeInfo.TYPE_INTEGER, 0)};
        Aggregate sum = (Aggregate) new Aggregate(AggregateType.SUM, arguments, null, false).optimize(session);
        return new AggregateFunction(
                AggregateFunction.Kind.SUM, false, bigint(), new H2Aggregate(sum, TypeInfo.TYPE_BIGINT, session));
    }

    RexNode orZero(RexNode sum) {
        HostFunction first = values -> values[0] != null ? values[0] : values[1];
        return plans.value(new ScalarOperator(Conditional.COALESCE, "OR_ZERO", bigint(), first), List.of(sum, zero()));
    }

    private ValueType bigint() {
        return new H2ValueType(TypeInfo.TYPE_BIGINT, session.getDatabase());
    }
}
