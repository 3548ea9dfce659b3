package dev.biengine.plugin.informationschema;

import dev.biengine.parser.masking.MaskedSql;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobError;
import dev.biengine.plugin.job.ViewUse;
import dev.biengine.plugin.job.VisibleJob;
import dev.biengine.plugin.state.DatabaseSyntax;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/**
 * A job on its way to one reader.
 *
 * @param done whether it had finished when the query started; if not, only what was known at its start may be read
 */
record JobRow(Job job, boolean done, SessionLocal reader) {
    MaskedSql query() {
        return job.maskedText(done, new DatabaseSyntax(reader));
    }

    VisibleJob visible() {
        return new VisibleJob(job, reader);
    }

    <V> @Nullable V ifDone(V value) {
        return done ? value : null;
    }

    /** With its message masked. */
    @Nullable
    JobError error() {
        JobError error = done ? job.error() : null;
        return error == null
                ? null
                : new JobError(error.code(), query().maskMessage(error.message(), error.code() != 0));
    }

    /** A script has no statistics of its own, nor has a text that could not be prepared. */
    @Nullable
    VisibleJob statistics() {
        return done && job.statement().type() != null && !job.statement().isScript() ? visible() : null;
    }

    @Nullable
    List<ViewUse> views() {
        List<ViewUse> views = done ? visible().views() : List.of();
        return views.isEmpty() ? null : views;
    }
}
