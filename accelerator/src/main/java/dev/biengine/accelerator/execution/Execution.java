package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.explain.Profile;
import dev.biengine.accelerator.expression.Unrepresentable;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.RowFactory;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.HostRows;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.StatementContext;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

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
        return run(plan, host, statement, rows, null);
    }

    /** The same, noting in a profile what each operator did. */
    public static <R> QueryResult<R> run(
            RelNode plan, Host host, StatementContext statement, RowFactory<R> rows, @Nullable Profile profile) {
        return run(plan, host, statement, rows, profile, false, false);
    }

    private static <R> QueryResult<R> run(
            RelNode plan,
            Host host,
            StatementContext statement,
            RowFactory<R> rows,
            @Nullable Profile profile,
            boolean cautious,
            boolean exactSums) {
        long start = System.nanoTime();
        try (QueryMemory memory = statement.newStage()) {
            Resources resources = new Resources(statement, memory, cautious, exactSums);
            try (TableScans tables = new TableScans(host, resources)) {
                Flow flow = new Executor(host, resources, tables, profile).open(plan, Demand.everything(plan, true));
                List<R> result = HostRows.of(flow.rows(), flow.columns(), rows);
                if (profile != null) {
                    profile.finished(result.size(), System.nanoTime() - start);
                    tables.report(profile);
                    profile.calledHost(resources.slots().hostCalls().totals(), tables.mostRows());
                }
                return new QueryResult<>(result, tables.bytes());
            }
        } catch (Unrepresentable e) {
            if (cautious) {
                throw e;
            }
            return run(plan, host, statement, rows, profile, true, exactSums);
        } catch (SumSpellings.Mixed e) {
            return run(plan, host, statement, rows, profile, cautious, true);
        }
    }
}
