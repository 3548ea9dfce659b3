package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.expression.Slots;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.RowFactory;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.HostRows;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import org.apache.calcite.rel.RelNode;

/** Runs plans. */
public final class Execution {
    private Execution() {}

    /**
     * Runs an optimized plan to its end, on the statement's thread and the workers.
     *
     * @throws DeclinedException if the host should run the statement
     * @throws InsufficientReservationException if its columns can be neither cached nor streamed
     */
    public static <R> QueryResult<R> run(RelNode plan, Host host, StatementContext statement, RowFactory<R> rows) {
        try (QueryMemory memory = new QueryMemory()) {
            Resources resources = new Resources(statement, memory, new Slots());
            try (TableScans tables = new TableScans(host, resources)) {
                Flow flow = new Executor(host, resources, tables).open(plan, Demand.everything(plan, true));
                return new QueryResult<>(
                        HostRows.of(flow.rows(), flow.columns(), rows), tables.bytes(), tables.shortfalls());
            }
        }
    }
}
