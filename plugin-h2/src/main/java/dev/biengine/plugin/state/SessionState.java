package dev.biengine.plugin.state;

import dev.biengine.parser.statement.EngineMode;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobStatement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.h2.command.CommandContainer;
import org.h2.engine.SessionLocal;
import org.jspecify.annotations.Nullable;

/** All that BI Engine keeps for one session. Used under the session's lock. */
public final class SessionState {
    private final DatabaseState database;
    private final AtomicReference<@Nullable Frame> innermost = new AtomicReference<>();
    private final Activity.Seat seat;
    private final Successors successors;
    private Job.Origin origin;
    private EngineMode mode = EngineMode.AUTO;
    private boolean queryCache = true;
    private boolean remembersExpressions = true;
    private boolean runsStatementList;
    private long jobCount;

    /** A command that is running. It has no job if a function or a trigger issued it. */
    private record Frame(
            @Nullable CommandContainer command,
            @Nullable Job job,
            @Nullable Frame outer) {}

    SessionState(DatabaseState database, SessionLocal session, String jobIdPrefix) {
        this.database = database;
        this.seat = new Activity.Seat(session);
        this.successors = new Successors(session);
        this.origin = new Job.Origin(session.getUser(), session.getUser().getName(), jobIdPrefix);
    }

    /** One hash look-up. The result may be kept for as long as the session is. */
    public static SessionState of(SessionLocal session) {
        return DatabaseState.of(session.getDatabase()).session(session);
    }

    Activity.Seat seat() {
        return seat;
    }

    public Successors successors() {
        return successors;
    }

    public DatabaseState database() {
        return database;
    }

    /** A change recompiles all statements. */
    public EngineMode mode() {
        return mode;
    }

    public void setMode(EngineMode mode) {
        if (mode != this.mode) {
            this.mode = mode;
            database.invalidateStatements();
        }
    }

    /** Whether a text with several statements is running. */
    public boolean runsStatementList() {
        return runsStatementList;
    }

    public void setRunsStatementList(boolean running) {
        runsStatementList = running;
    }

    /** Whether statements may be answered with an earlier result. A change recompiles all statements. */
    public boolean usesQueryCache() {
        return queryCache;
    }

    public boolean remembersExpressions() {
        return remembersExpressions;
    }

    public void setRemembersExpressions(boolean enabled) {
        remembersExpressions = enabled;
    }

    public void setQueryCache(boolean enabled) {
        if (enabled != queryCache) {
            queryCache = enabled;
            database.invalidateStatements();
        }
    }

    /** Why nothing can be accelerated in this session now, or null if something can. */
    public @Nullable FallbackReason inactiveReason() {
        if (!database.reservation().isActive()) {
            return FallbackReason.NO_RESERVATION;
        }
        if (mode == EngineMode.OFF) {
            return FallbackReason.SESSION_OFF;
        }
        return database.accelerator() == null ? FallbackReason.NOT_STARTED : null;
    }

    /**
     * The job for queries to report to. Null when nobody asks: without a reservation, while a statement is prepared or a
     * lazy result is read, and in the statements that a function or a trigger issues.
     */
    public @Nullable Job runningJob() {
        Frame frame = innermost.getPlain();
        return frame == null ? null : frame.job();
    }

    /** The innermost command of a single statement, if one has been entered. */
    public @Nullable CommandContainer runningCommand() {
        Frame frame = innermost.getPlain();
        return frame == null ? null : frame.command();
    }

    /**
     * Starts a command, which {@link #leave} must end.
     *
     * @return its job, or null if it is only a detail of the command around it
     */
    public @Nullable Job enter(@Nullable CommandContainer command, JobStatement statement, Instant start) {
        Frame outer = innermost.getPlain();
        Job parent = outer == null ? null : outer.job();
        Job job = null;
        if (outer == null || (parent != null && parent.statement().isScript())) {
            job = new Job(origin(), ++jobCount, parent == null ? Job.NO_PARENT : parent.number(), statement, start);
        }
        innermost.setRelease(new Frame(command, job, outer));
        return job;
    }

    public void leave() {
        Frame frame = innermost.getPlain();
        innermost.setRelease(frame == null ? null : frame.outer());
    }

    /** For any thread. */
    List<Job> openJobs() {
        List<Job> jobs = new ArrayList<>();
        for (Frame frame = innermost.getAcquire(); frame != null; frame = frame.outer()) {
            if (frame.job() != null) {
                jobs.add(frame.job());
            }
        }
        return jobs;
    }

    private Job.Origin origin() {
        String userName = origin.user().getName();
        if (userName != null && !userName.equals(origin.userName())) {
            origin = new Job.Origin(origin.user(), userName, origin.idPrefix());
        }
        return origin;
    }
}
