package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.bound.ColumnReference;
import java.util.List;

/** The outer columns of a subquery. Its plan keeps the number of their combination in its first field throughout. */
record Correlation(int subplan, List<ColumnReference> columns) {
    static final Correlation NONE = new Correlation(-1, List.of());

    boolean exists() {
        return !columns.isEmpty();
    }

    /** How many fields of the subquery's result come before its columns. */
    int leadingFields() {
        return exists() ? 1 : 0;
    }

    /** The combinations of outer values that the subquery runs for. */
    Rows outerValues(PlanBuilder plans) {
        Scope scope = new Scope();
        for (int i = 0; i < columns.size(); i++) {
            scope.bind(columns.get(i), plans.field(1 + i));
        }
        return new Rows(plans.correlation(subplan, columns.size()), scope);
    }
}
