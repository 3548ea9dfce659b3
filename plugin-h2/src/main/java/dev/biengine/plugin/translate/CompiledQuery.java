package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.NarrowSharedInputs;
import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.plugin.host.Bindings;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.table.Table;

/** A query's optimized plan, and what its numbers stand for. It lasts as long as H2's compiled statement does. */
public final class CompiledQuery {
    private final RelNode plan;
    private final Bindings bindings;
    private final List<Runnable> valueChecks;

    private CompiledQuery(RelNode plan, Bindings bindings, List<Runnable> valueChecks) {
        this.plan = plan;
        this.bindings = bindings;
        this.valueChecks = valueChecks;
    }

    /** Throws {@link DeclinedException} if the query cannot be accelerated. */
    public static CompiledQuery of(Query query) {
        Translation translation = new Translation(query.getSession());
        if (!translation.references.outerOf(query).isEmpty()) {
            throw DeclinedException.unsupported("A correlated subquery of a query that H2 runs");
        }
        translation.sharedTables.countReaders(query);
        RelNode plan =
                new QueryTranslator(translation, Correlation.NONE).translate(query, QueryTranslator.Use.STATEMENT);
        Bindings bindings = translation.bindings();
        RelNode optimized = Optimizer.optimize(plan);
        return new CompiledQuery(
                translation.sharedTables.isAnyShared()
                        ? NarrowSharedInputs.apply(optimized, bindings.views().keySet())
                        : optimized,
                bindings,
                translation.indexLookups.valueChecks());
    }

    /** Throws {@link DeclinedException} if only H2 can answer for the values that the parameters have now. */
    public void checkValues() {
        valueChecks.forEach(Runnable::run);
    }

    public RelNode plan() {
        return plan;
    }

    public Bindings bindings() {
        return bindings;
    }

    /** The stored tables that the query reads. */
    public List<Table> tables() {
        return bindings.tables();
    }
}
