package dev.biengine.plugin.host;

import dev.biengine.accelerator.explain.PlanNames;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.plugin.safety.Safety;
import java.util.Map;
import org.h2.engine.SessionLocal;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.table.Table;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** The names and the constants of a plan, as its statement has them now. */
public record H2Names(Bindings bindings, Host host) implements PlanNames {
    public H2Names(SessionLocal session, Bindings bindings) {
        this(bindings, new H2Host(session, bindings, Map.of(), 0));
    }

    @Override
    public String table(int table) {
        return bindings.tables().get(table).getTraceSQL();
    }

    @Override
    public String column(int table, int column) {
        Table owner = bindings.tables().get(table);
        // A materialized view's stored rows have columns of their own.
        String name = owner instanceof TableView
                ? "stored" + column
                : owner.getColumn(column).getTraceSQL();
        return bindings.tables().size() == 1 ? name : owner.getName() + "." + name;
    }

    @Override
    public String constant(int number) {
        if (!mayEvaluate() && !bindings.literals().contains(number)) {
            return "?";
        }
        try {
            return H2Values.toH2(host().constant(number).value()).getTraceSQL();
        } catch (DeclinedException noValue) {
            return "?";
        }
    }

    @Override
    public @Nullable RowLimit limit(int number) {
        try {
            return mayEvaluate() ? host().limit(number) : null;
        } catch (DeclinedException noValue) {
            return null;
        }
    }

    @Override
    public String aggregate(AggregateFunction function) {
        if (function.kind() == AggregateFunction.Kind.SHARED) {
            return "ANY_VALUE";
        }
        if (function.host() instanceof H2Aggregate host && host.aggregate() instanceof Aggregate builtIn) {
            return builtIn.getAggregateType() == AggregateType.COUNT_ALL
                    ? "COUNT"
                    : builtIn.getAggregateType().name();
        }
        return "AGGREGATE";
    }

    /** Whether the constants and limits may be evaluated just to be shown. */
    public boolean mayEvaluate() {
        return bindings.safety().allows(Safety.REUSE);
    }
}
