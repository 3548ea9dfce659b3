package dev.biengine.plugin.query;

import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.internals.QueryAccess;
import java.util.List;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.expression.Parameter;
import org.h2.table.QueryExpressionTable;
import org.h2.table.TableFilter;
import org.h2.value.Value;

/** H2's own plan for a statement, made only once H2 has to run it. For a join that takes longer than we do in all. */
final class PostponedPlan {
    private final Runnable planner;
    private final List<Parameter> unset;

    PostponedPlan(Query query, Runnable planner) {
        this.planner = planner;
        unset = Stream.ofNullable(query.getParameters())
                .flatMap(List::stream)
                .filter(parameter -> parameter != null && !parameter.isValueSet())
                .toList();
        QueryAccess.markPrepared(query);
    }

    static boolean pays(FromClause from) {
        List<TableFilter> tables = from.tables();
        return tables.size() > 1 || tables.get(0).getTable() instanceof QueryExpressionTable;
    }

    /** Plans as H2 would have at first, without the values that have been bound since. */
    void make() {
        List<Value> values = unset.stream().map(Parameter::getParamValue).toList();
        unset.forEach(parameter -> parameter.setValue(null));
        try {
            planner.run();
        } finally {
            for (int i = 0; i < values.size(); i++) {
                unset.get(i).setValue(values.get(i));
            }
        }
    }
}
