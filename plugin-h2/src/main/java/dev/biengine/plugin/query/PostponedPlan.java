package dev.biengine.plugin.query;

import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.bound.FromItem;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.expression.Parameter;
import org.h2.table.QueryExpressionTable;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** H2's own plan for a statement, made only once H2 has to run it. For a join that takes longer than we do in all. */
final class PostponedPlan {
    private final Query query;
    private final Runnable planner;
    private final List<Parameter> unset;

    PostponedPlan(Query query, Runnable planner) {
        this.query = query;
        this.planner = planner;
        unset = Stream.ofNullable(query.getParameters())
                .flatMap(List::stream)
                .filter(parameter -> parameter != null && !parameter.isValueSet())
                .toList();
        QueryAccess.markPrepared(query);
    }

    static boolean pays(FromClause from) {
        List<FromItem> chain = from.chains().get(0);
        return from.chains().size() > 1
                || chain.size() > 1
                || !chain.get(0).nested().isEmpty()
                || chain.get(0).filter().getTable() instanceof QueryExpressionTable;
    }

    /** Plans as H2 would have at first, without the values that have been bound since. */
    void make() {
        // EXPLAIN can do without values, and must leave those that are missing so.
        List<@Nullable Value> values = new ArrayList<>();
        unset.forEach(parameter -> values.add(parameter.isValueSet() ? parameter.getParamValue() : null));
        unset.forEach(parameter -> parameter.setValue(null));
        try {
            planner.run();
        } catch (RuntimeException | Error e) {
            // Half a plan cannot run, so the next execution compiles the statement anew.
            query.setPrepareAlways(true);
            throw e;
        } finally {
            for (int i = 0; i < values.size(); i++) {
                unset.get(i).setValue(values.get(i));
            }
        }
    }
}
