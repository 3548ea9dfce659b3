package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.NarrowSharedInputs;
import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.plugin.host.Bindings;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.table.Table;
import org.h2.table.TableView;

/** A query's optimized plan, and what its numbers stand for. It lasts as long as H2's compiled statement does. */
public final class CompiledQuery {
    private final RelNode plan;
    private final Bindings bindings;
    private final List<Runnable> valueChecks;
    private final List<TableView> views;

    private CompiledQuery(RelNode plan, Translation translation) {
        this.plan = plan;
        bindings = translation.bindings();
        valueChecks = translation.indexLookups.valueChecks();
        views = translation.viewsRead();
    }

    /** Throws {@link DeclinedException} if the query cannot be accelerated. */
    public static CompiledQuery of(Query query) {
        return compile(query, false);
    }

    /** The same, but each view is computed whole before anything outside it is, which so never meets a row that it hides. */
    public static CompiledQuery withSealedViews(Query query) {
        return compile(query, true);
    }

    private static CompiledQuery compile(Query query, boolean sealsViews) {
        Translation translation = new Translation(query, sealsViews);
        if (!translation.references.outerOf(query).isEmpty()) {
            throw DeclinedException.unsupported("A correlated subquery of a query that H2 runs");
        }
        translation.sharedTables.countReaders(query);
        RelNode plan =
                new QueryTranslator(translation, Correlation.NONE).translate(query, QueryTranslator.Use.STATEMENT);
        RelNode optimized = Optimizer.optimize(plan);
        return new CompiledQuery(
                translation.sharedTables.isAnyShared()
                        ? NarrowSharedInputs.apply(optimized, translation.closedPlans())
                        : optimized,
                translation);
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

    /** The views that the query reads, at any depth. */
    public List<TableView> views() {
        return views;
    }
}
