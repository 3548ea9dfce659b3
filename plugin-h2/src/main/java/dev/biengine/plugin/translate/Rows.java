package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.PlanBuilder;
import org.apache.calcite.rel.RelNode;
import org.h2.expression.Expression;
import org.jspecify.annotations.Nullable;

/** A plan, and what its fields hold. */
record Rows(RelNode plan, Scope scope) {
    int width() {
        return PlanBuilder.width(plan);
    }

    Rows with(RelNode otherPlan) {
        return new Rows(otherPlan, scope);
    }

    /** Those that meet the condition, if there is one. */
    Rows filter(Translation translation, @Nullable Expression condition) {
        return condition == null
                ? this
                : with(translation.plans.filter(plan, new Expressions(translation, scope).condition(condition)));
    }
}
