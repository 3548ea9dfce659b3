package dev.biengine.plugin.host;

import dev.biengine.accelerator.execution.Execution;
import dev.biengine.accelerator.execution.QueryResult;
import dev.biengine.accelerator.explain.PlanText;
import dev.biengine.accelerator.explain.Profile;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.VisibleJob;
import dev.biengine.plugin.state.SessionState;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * All that one execution of a plan runs on.
 *
 * @param snapshots by identity; at least those of the bindings' tables
 * @param maxRows the statement's own limit on rows, or 0
 */
public record PlanRun(
        SessionLocal session,
        Bindings bindings,
        Map<Table, TableSnapshot> snapshots,
        long maxRows,
        StatementContext statement) {
    public TableSnapshot snapshot(Table table) {
        return Objects.requireNonNull(snapshots.get(table));
    }

    /** The same, reading other rows for one table. */
    public PlanRun with(Table table, TableSnapshot snapshot) {
        IdentityHashMap<Table, TableSnapshot> all = new IdentityHashMap<>();
        snapshots.forEach(all::put);
        all.put(table, snapshot);
        return new PlanRun(session, bindings, all, maxRows, statement);
    }

    /** A new host, which evaluates each constant once. */
    public Host host() {
        return new H2Host(session, bindings, snapshots, maxRows);
    }

    /** If there is a list of profiles, adds the plan to it as text, with what each operator did if the user may know. */
    public QueryResult<Value[]> execute(RelNode plan, @Nullable List<String> profiles) {
        Profile profile = profiles == null ? null : new Profile();
        QueryResult<Value[]> result = Execution.run(plan, host(), statement, H2Values::toH2, profile);
        if (profiles != null) {
            profiles.add(text(plan, showsFigures() ? profile : null));
        }
        return result;
    }

    /** Whether the user may read all the tables and materialized views that the statement has read. */
    public boolean showsFigures() {
        Job job = SessionState.of(session).runningJob();
        return job != null
                && new VisibleJob(job, session).showsFigures()
                && bindings.tables().stream()
                        .filter(snapshots::containsKey)
                        .allMatch(table -> session.getUser().hasTableRight(table, Right.SELECT));
    }

    public String text(RelNode plan, @Nullable Profile profile) {
        return PlanText.of(plan, new H2Names(session, bindings), profile);
    }
}
