package dev.biengine.accelerator.plan;

import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;

/** Carries an {@link AggregateFunction} through Calcite. */
public final class AggregateOperator extends SqlAggFunction {
    private final AggregateFunction function;

    AggregateOperator(String name, AggregateFunction function) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(PlanTypes.VALUE),
                null,
                null,
                SqlFunctionCategory.USER_DEFINED_FUNCTION,
                false,
                false,
                Optionality.FORBIDDEN);
        this.function = function;
    }

    public AggregateFunction function() {
        return function;
    }

    public static AggregateFunction functionOf(AggregateCall call) {
        return ((AggregateOperator) call.getAggregation()).function();
    }
}
