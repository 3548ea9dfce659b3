package dev.biengine.plugin.translate;

import dev.biengine.accelerator.execution.Execution;
import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.host.H2Host;
import dev.biengine.plugin.host.H2Values;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.h2.value.Value;

/** A query's optimized plan, and what its numbers stand for. It lasts as long as H2's compiled statement does. */
public final class CompiledQuery {
    private final RelNode plan;
    private final Bindings bindings;

    private CompiledQuery(RelNode plan, Bindings bindings) {
        this.plan = plan;
        this.bindings = bindings;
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
        return new CompiledQuery(Optimizer.optimize(plan), translation.bindings());
    }

    /** The stored tables that the query reads. */
    public List<Table> tables() {
        return bindings.tables();
    }

    public QueryResult<Value[]> run(
            SessionLocal session, Map<Table, TableSnapshot> snapshots, long maxRows, StatementContext statement) {
        return Execution.run(plan, new H2Host(session, bindings, snapshots, maxRows), statement, H2Values::toH2);
    }
}
