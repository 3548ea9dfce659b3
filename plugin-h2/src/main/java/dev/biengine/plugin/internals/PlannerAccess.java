package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.index.IndexCondition;
import org.h2.table.TableFilter;

/** The parts of H2's planner that can be asked without planning. */
public final class PlannerAccess {
    private static final VarHandle INDEX_CONDITIONS =
            Members.field(TableFilter.class, "indexConditions", ArrayList.class);

    private PlannerAccess() {}

    /** What H2 could look up in the filter's table, given this condition. The filter is left as it was. */
    @SuppressWarnings("unchecked")
    public static List<IndexCondition> indexConditions(SessionLocal session, Expression condition, TableFilter filter) {
        ArrayList<IndexCondition> all = (ArrayList<IndexCondition>) INDEX_CONDITIONS.get(filter);
        int before = all.size();
        try {
            condition.createIndexConditions(session, filter);
            return List.copyOf(all.subList(before, all.size()));
        } finally {
            all.subList(before, all.size()).clear();
        }
    }
}
