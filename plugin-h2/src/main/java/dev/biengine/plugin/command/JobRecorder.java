package dev.biengine.plugin.command;

import dev.biengine.parser.masking.SqlOrigin;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobError;
import dev.biengine.plugin.job.JobStatement;
import dev.biengine.plugin.state.SessionState;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.h2.command.CommandContainer;
import org.h2.message.DbException;
import org.jspecify.annotations.Nullable;

/** The executions of one command, each from {@link #begin} to {@link #end}, on their way into the job history. */
final class JobRecorder {
    private final SessionState session;
    private @Nullable Job failed;
    private boolean reservedAtStart;

    JobRecorder(SessionState session) {
        this.session = session;
    }

    /** Records a text that could not be prepared. */
    static void recordRefusal(SessionState session, String sql, DbException refusal) {
        JobRecorder recorder = new JobRecorder(session);
        if (recorder.isReserved()) {
            recorder.end(
                    recorder.begin(null, new JobStatement(sql, SqlOrigin.CLIENT, null, List.of()), Instant.now()),
                    refusal);
            recorder.stop();
        }
    }

    boolean isReserved() {
        return session.database().reservation().isActive();
    }

    @Nullable
    Job begin(@Nullable CommandContainer command, JobStatement statement, Instant start) {
        failed = null;
        reservedAtStart = isReserved();
        return session.enter(command, statement, start);
    }

    void end(@Nullable Job job, @Nullable Throwable failure) {
        session.leave();
        if (job == null || !(reservedAtStart || isReserved())) {
            return;
        }
        long elapsedNanos = job.start().until(Instant.now(), ChronoUnit.NANOS);
        job.finish(Math.max(0, elapsedNanos), failure == null ? null : JobError.of(failure));
        if (failure == null) {
            session.database().history().add(job);
        } else {
            failed = job;
        }
    }

    /** H2 retries after a write conflict, so a failure counts only once the command has stopped. */
    void stop() {
        if (failed != null) {
            session.database().history().add(failed);
            failed = null;
        }
    }
}
