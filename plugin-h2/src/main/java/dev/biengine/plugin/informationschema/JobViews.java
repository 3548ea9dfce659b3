package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.informationschema.Field.array;
import static dev.biengine.plugin.informationschema.Field.flag;
import static dev.biengine.plugin.informationschema.Field.number;
import static dev.biengine.plugin.informationschema.Field.row;
import static dev.biengine.plugin.informationschema.Field.text;
import static dev.biengine.plugin.informationschema.Field.time;
import static dev.biengine.plugin.informationschema.SystemViews.projectId;
import static dev.biengine.plugin.informationschema.SystemViews.projectNumber;

import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobError;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.job.ViewUse;
import dev.biengine.plugin.job.VisibleJob;
import dev.biengine.plugin.state.DatabaseState;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;

/** The columns and rows of {@code JOBS} and its variants: the running and the latest finished statements. */
final class JobViews {
    private static final Comparator<Job> OLDEST_FIRST =
            Comparator.comparing(Job::start).thenComparingLong(Job::number);

    private JobViews() {}

    static List<Field<JobRow>> columns(Database database) {
        return List.of(
                time("CREATION_TIME", row -> row.job().start()),
                projectId(database),
                projectNumber(),
                text("USER_EMAIL", row -> row.job().origin().userName()),
                text("JOB_ID", row -> row.job().id()),
                text("JOB_TYPE", row -> "QUERY"),
                text("STATEMENT_TYPE", row -> row.job().statement().type()),
                time("START_TIME", row -> row.job().start()),
                time(
                        "END_TIME",
                        row -> row.ifDone(row.job().start().plusNanos(row.job().elapsedNanos()))),
                text("QUERY", row -> row.query().text()),
                text("STATE", row -> row.done() ? "DONE" : "RUNNING"),
                number(
                        "TOTAL_BYTES_PROCESSED",
                        row -> row.done() ? row.visible().bytesProcessed() : null),
                number("TOTAL_BYTES_BILLED", row -> 0L),
                number(
                        "TOTAL_SLOT_MS",
                        row -> row.ifDone(
                                TimeUnit.NANOSECONDS.toMillis(row.job().elapsedNanos()))),
                row(database, "ERROR_RESULT", JobRow::error, error()),
                flag("CACHE_HIT", row -> row.ifDone(row.job().isCacheHit())),
                array(row -> row.visible().tables(), table(database, "REFERENCED_TABLES", table -> table)),
                text("PARENT_JOB_ID", row -> row.job().parentId()),
                row(database, "BI_ENGINE_STATISTICS", JobRow::statistics, statistics(database)),
                row(database, "MATERIALIZED_VIEW_STATISTICS", JobRow::views, materializedViews(database)));
    }

    /** Everyone's for an admin. */
    static Stream<JobRow> permittedJobs(SessionLocal reader, DatabaseState state) {
        return reader.getUser().isAdmin() ? allJobs(reader, state) : ownJobs(reader, state);
    }

    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    static Stream<JobRow> ownJobs(SessionLocal reader, DatabaseState state) {
        return allJobs(reader, state).filter(row -> row.job().origin().user() == reader.getUser());
    }

    private static Stream<JobRow> allJobs(SessionLocal reader, DatabaseState state) {
        // In this order, a job that ends meanwhile is found in both lists.
        List<Job> running = state.reservation().isActive() ? state.runningJobs() : List.of();
        List<Job> done = state.history().jobs();
        return Stream.concat(
                        done.stream().map(job -> new JobRow(job, true, reader)),
                        running.stream().filter(job -> !done.contains(job)).map(job -> new JobRow(job, false, reader)))
                .sorted(Comparator.comparing(JobRow::job, OLDEST_FIRST));
    }

    private static List<Field<JobError>> error() {
        return List.of(
                text("REASON", JobError::reason),
                text("LOCATION", error -> "query"),
                text("MESSAGE", JobError::message));
    }

    private static <T> Field<T> table(Database database, String name, Field.Getter<T, TableName> getter) {
        List<Field<TableName>> parts =
                List.of(projectId(database), text("DATASET_ID", TableName::schema), text("TABLE_ID", TableName::table));
        return row(database, name, getter, parts);
    }

    private static List<Field<VisibleJob>> statistics(Database database) {
        List<Field<FallbackReason>> parts =
                List.of(text("CODE", reason -> reason.code().name()), text("MESSAGE", FallbackReason::message));
        return List.of(
                text("BI_ENGINE_MODE", visible -> visible.job().mode().summary()),
                text("ACCELERATION_MODE", visible -> visible.job().mode().name()),
                array(VisibleJob::reasons, row(database, "BI_ENGINE_REASONS", reason -> reason, parts)));
    }

    private static List<Field<List<ViewUse>>> materializedViews(Database database) {
        List<Field<ViewUse>> parts = List.of(
                table(database, "TABLE_REFERENCE", ViewUse::view),
                flag("CHOSEN", use -> use.rejection() == null),
                number("ESTIMATED_BYTES_SAVED", use -> use.rejection() == null ? use.bytesSaved() : null),
                text(
                        "REJECTED_REASON",
                        use -> use.rejection() == null ? null : use.rejection().name()));
        return List.of(array(views -> views, row(database, "MATERIALIZED_VIEW", view -> view, parts)));
    }
}
