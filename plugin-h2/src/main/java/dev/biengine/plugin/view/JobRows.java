package dev.biengine.plugin.view;

import static dev.biengine.plugin.view.SystemView.array;
import static dev.biengine.plugin.view.SystemView.text;
import static dev.biengine.plugin.view.SystemView.time;

import dev.biengine.parser.MaskedSql;
import dev.biengine.plugin.internals.StatementTypes;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobError;
import dev.biengine.plugin.job.JobStatement;
import dev.biengine.plugin.job.VisibleJob;
import dev.biengine.plugin.state.DatabaseSyntax;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueNull;
import org.h2.value.ValueRow;

/** Turns jobs into rows of {@link JobsView} for one reader. Masking happens here, which keeps recording cheap. */
final class JobRows {
    private static final Value NULL = ValueNull.INSTANCE;

    private final SessionLocal reader;
    private final Value projectId;

    JobRows(SessionLocal reader, Value projectId) {
        this.reader = reader;
        this.projectId = projectId;
    }

    Value[] of(Job job, boolean done) {
        JobStatement statement = job.statement();
        JobError error = done ? job.error() : null;
        boolean script = StatementTypes.SCRIPT.equals(statement.type());
        // A script's later statements are parsed only as it runs.
        boolean parsed = statement.type() != null && !statement.truncated() && (!script || (done && error == null));
        MaskedSql query = MaskedSql.of(statement.text(), parsed, new DatabaseSyntax(reader));
        VisibleJob visible = new VisibleJob(job, reader);
        return new Value[] {
            time(job.start()),
            projectId,
            SystemView.PROJECT_NUMBER,
            text(job.origin().userName()),
            text(job.id()),
            text("QUERY"),
            text(statement.type()),
            time(job.start()),
            done ? time(job.start().plusNanos(job.elapsedNanos())) : NULL,
            text(query.text()),
            text(done ? "DONE" : "RUNNING"),
            done ? ValueBigint.get(job.bytesProcessed()) : NULL,
            ValueBigint.get(0),
            done ? ValueBigint.get(TimeUnit.NANOSECONDS.toMillis(job.slotNanos())) : NULL,
            error == null ? NULL : errorResult(error, query),
            done ? ValueBoolean.get(job.isCacheHit()) : NULL,
            referencedTables(visible),
            text(job.parentId()),
            done && !script && statement.type() != null ? statistics(visible) : NULL,
            NULL
        };
    }

    private static Value errorResult(JobError error, MaskedSql query) {
        return row(
                text(reason(error.code())), text("query"), text(query.maskMessage(error.message(), error.code() != 0)));
    }

    /** The nearest of BigQuery's error reasons. */
    private static String reason(int errorCode) {
        return switch (errorCode) {
            case ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1,
                    ErrorCode.TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2,
                    ErrorCode.TABLE_OR_VIEW_NOT_FOUND_DATABASE_EMPTY_1,
                    ErrorCode.SCHEMA_NOT_FOUND_1 -> "notFound";
            case ErrorCode.TABLE_OR_VIEW_ALREADY_EXISTS_1,
                    ErrorCode.VIEW_ALREADY_EXISTS_1,
                    ErrorCode.SCHEMA_ALREADY_EXISTS_1 -> "duplicate";
            case ErrorCode.ADMIN_RIGHTS_REQUIRED, ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1 -> "accessDenied";
            case ErrorCode.STATEMENT_WAS_CANCELED -> "stopped";
            case ErrorCode.LOCK_TIMEOUT_1 -> "timeout";
            case ErrorCode.GENERAL_ERROR_1 -> "internalError";
            default -> "invalidQuery";
        };
    }

    private Value referencedTables(VisibleJob job) {
        return array(
                reader,
                job.tables().stream()
                        .map(table -> row(projectId, text(table.schema()), text(table.table())))
                        .toList());
    }

    private Value statistics(VisibleJob visible) {
        List<Value> reasons = visible.reasons().stream()
                .map(reason -> row(text(reason.code().name()), text(reason.message())))
                .toList();
        return row(
                text(visible.job().mode().summary()), text(visible.job().mode().name()), array(reader, reasons));
    }

    private static Value row(Value... fields) {
        return ValueRow.get(fields);
    }
}
