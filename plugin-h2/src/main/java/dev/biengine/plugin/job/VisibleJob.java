package dev.biengine.plugin.job;

import java.util.List;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/** A finished job as one user may see it: without the tables that they have no rights on, or figures about those. */
public record VisibleJob(Job job, SessionLocal reader) {
    private static final FallbackReason REUSED =
            new FallbackReason(ReasonCode.OTHER_REASON, "H2 reused the result of an earlier execution");
    private static final FallbackReason NO_QUERY =
            new FallbackReason(ReasonCode.UNSUPPORTED_SQL_TEXT, "The statement ran no query on a table");

    private static final FallbackReason FAILED_EARLY =
            new FallbackReason(ReasonCode.OTHER_REASON, "The query ended before an engine was chosen");

    public List<TableName> tables() {
        return job.tables().stream()
                .filter(table -> table.isVisibleTo(reader))
                .sorted(TableName.ORDER)
                .toList();
    }

    /** Whether the reader may know bytes, rows and the like, from which the values of hidden rows can be worked out. */
    public boolean showsFigures() {
        return TableName.areReadable(job.tables(), reader);
    }

    public @Nullable Long bytesProcessed() {
        return showsFigures() ? job.bytesProcessed() : null;
    }

    public List<ViewUse> views() {
        return showsFigures()
                ? job.views().stream()
                        .filter(use -> TableName.areReadable(List.of(use.view()), reader))
                        .toList()
                : List.of();
    }

    /** Never empty for a job that was not accelerated. */
    public List<FallbackReason> reasons() {
        if (!job.hasReports()) {
            return List.of(job.isCacheHit() ? REUSED : job.error() != null && job.isQuery() ? FAILED_EARLY : NO_QUERY);
        }
        return job.reasons().stream()
                .map(reason -> reason.visibleTo(reader, job.tables(), showsFigures()))
                .distinct()
                .toList();
    }
}
