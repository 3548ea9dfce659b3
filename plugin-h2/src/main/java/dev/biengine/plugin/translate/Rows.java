package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.PlanBuilder;
import org.apache.calcite.rel.RelNode;

/** A plan, and what its fields hold. */
record Rows(RelNode plan, Scope scope) {
    int width() {
        return PlanBuilder.width(plan);
    }

    Rows with(RelNode otherPlan) {
        return new Rows(otherPlan, scope);
    }
}
