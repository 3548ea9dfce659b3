package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.SubqueryOperator;
import java.util.List;

/** Runs the subqueries that a {@link Compiler} meets. */
@FunctionalInterface
public interface Subqueries {
    /** Runs a subquery for all the rows of {@code outer}, and returns a look-up of its answers. */
    Expression run(SubqueryOperator subquery, List<Expression> operands, Pipeline outer);
}
