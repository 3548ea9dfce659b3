package dev.biengine.plugin.view;

import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.state.DatabaseState;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.schema.Schema;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/** {@code JOBS} and its variants: the running and the latest finished statements, oldest first. */
final class JobsView extends SystemView {
    private static final Comparator<Job> ORDER =
            Comparator.comparing(Job::start).thenComparingLong(Job::number);

    private final boolean onlyOwnJobs;

    /** Unless {@code onlyOwnJobs} is set, an admin sees everyone's. */
    JobsView(Schema schema, int id, String name, boolean onlyOwnJobs) {
        super(schema, id, name);
        this.onlyOwnJobs = onlyOwnJobs;
        TypeInfo table = rowOf(column("PROJECT_ID", TEXT), column("DATASET_ID", TEXT), column("TABLE_ID", TEXT));
        TypeInfo materializedView = rowOf(
                column("TABLE_REFERENCE", table),
                column("CHOSEN", TypeInfo.TYPE_BOOLEAN),
                column("ESTIMATED_BYTES_SAVED", NUMBER),
                column("REJECTED_REASON", TEXT));
        define(
                column("CREATION_TIME", TIME),
                column("PROJECT_ID", TEXT),
                column("PROJECT_NUMBER", NUMBER),
                column("USER_EMAIL", TEXT),
                column("JOB_ID", TEXT),
                column("JOB_TYPE", TEXT),
                column("STATEMENT_TYPE", TEXT),
                column("START_TIME", TIME),
                column("END_TIME", TIME),
                column("QUERY", TEXT),
                column("STATE", TEXT),
                column("TOTAL_BYTES_PROCESSED", NUMBER),
                column("TOTAL_BYTES_BILLED", NUMBER),
                column("TOTAL_SLOT_MS", NUMBER),
                column(
                        "ERROR_RESULT",
                        rowOf(column("REASON", TEXT), column("LOCATION", TEXT), column("MESSAGE", TEXT))),
                column("CACHE_HIT", TypeInfo.TYPE_BOOLEAN),
                column("REFERENCED_TABLES", arrayOf(table)),
                column("PARENT_JOB_ID", TEXT),
                column(
                        "BI_ENGINE_STATISTICS",
                        rowOf(
                                column("BI_ENGINE_MODE", TEXT),
                                column("ACCELERATION_MODE", TEXT),
                                column(
                                        "BI_ENGINE_REASONS",
                                        arrayOf(rowOf(column("CODE", TEXT), column("MESSAGE", TEXT)))))),
                column("MATERIALIZED_VIEW_STATISTICS", rowOf(column("MATERIALIZED_VIEW", arrayOf(materializedView)))));
    }

    @Override
    Stream<Value[]> rows(SessionLocal reader, DatabaseState state) {
        // In this order, a job that ends meanwhile is found in both, rather than in neither.
        List<Job> running = state.reservation().isActive() ? state.runningJobs() : List.of();
        Set<Job> done = new HashSet<>(state.history().jobs());
        User user = reader.getUser();
        boolean seesAll = user.isAdmin() && !onlyOwnJobs;
        JobRows rows = new JobRows(reader, projectId(state.reservation()));
        return Stream.concat(done.stream(), running.stream().filter(job -> !done.contains(job)))
                .filter(job -> seesAll || job.origin().user().equals(user))
                .sorted(ORDER)
                .map(job -> rows.of(job, done.contains(job)));
    }
}
