package dev.biengine.plugin.state;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.plugin.internals.StateHolder;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.JobHistory;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** All that BI Engine keeps for one open database. Only the database refers to it, so both are collected together. */
public final class DatabaseState {
    private final Capacity capacity;

    private final Map<SessionLocal, SessionState> sessions = new ConcurrentHashMap<>();
    private final long openedAtMillis = System.currentTimeMillis();
    private final Database database;
    private final Object catalogLock = new Object();
    private final Swaps swaps = new Swaps(sessions.values());
    private final Redefinitions redefinitions = new Redefinitions();
    private volatile int sessionsBeforePurge;
    private volatile @Nullable JobHistory history;
    private @Nullable Workload workload;

    public DatabaseState(Database database, BiFunction<Database, Reservation, Accelerator> acceleratorFactory) {
        this.database = database;
        this.capacity = new Capacity(this, database, acceleratorFactory);
    }

    /** Two field reads. The state exists from the moment that the database first parses anything. */
    public static DatabaseState of(Database database) {
        return (DatabaseState) Objects.requireNonNull(StateHolder.of(database).biEngineState());
    }

    /** Makes H2 compile every statement anew, which also drops the results that it keeps for reuse. It does without H2's own list of sessions, which needs the lock that a closing database holds while it waits for {@link Capacity}. */
    public void invalidateStatements() {
        sessions.keySet().forEach(SessionLocal::clearViewIndexCache);
        database.getNextModificationMetaId();
    }

    /** To synchronize on, for those of our statements that must change the catalog one at a time. */
    public Object catalogLock() {
        return catalogLock;
    }

    /** The reservation now in force; never null, and cheap. A change recompiles all statements. */
    public Reservation reservation() {
        return capacity.reservation();
    }

    /** Whether a size has ever been set, even if it is 0 now. GoogleSQL's statements then keep their meaning. */
    public boolean hasHadReservation() {
        return !capacity.changes().isEmpty();
    }

    /** After a swap, by the session that made it. */
    public void announceReplacement(Table successor) {
        sessions.values().forEach(session -> session.successors().add(successor));
    }

    /** Null without a reservation, or if it failed to start. Read it once per execution: it can be closed at any time. */
    public @Nullable Accelerator accelerator() {
        return capacity.accelerator();
    }

    public Swaps swaps() {
        return swaps;
    }

    public Redefinitions redefinitions() {
        return redefinitions;
    }

    public Capacity capacity() {
        return capacity;
    }

    /** Made when it is first asked for, as the workload is. */
    public JobHistory history() {
        JobHistory known = history;
        return known != null ? known : newHistory();
    }

    /** Made when it is first asked for, which without a reservation only a view does. */
    public synchronized Workload workload() {
        workload = workload == null ? new Workload(database, history(), MemoryGovernor.shared()) : workload;
        return workload;
    }

    public List<Job> runningJobs() {
        return sessions.values().stream()
                .flatMap(session -> session.openJobs().stream())
                .toList();
    }

    /** For a session of our own, which is never closed. */
    public void forget(SessionLocal session) {
        sessions.remove(session);
    }

    /** The database is closing. */
    synchronized void releaseHistories() {
        Optional.ofNullable(history).ifPresent(JobHistory::close);
        Optional.ofNullable(workload).ifPresent(Workload::close);
    }

    SessionState session(SessionLocal session) {
        SessionState state = sessions.get(session);
        return state != null ? state : addSession(session);
    }

    /** H2 does not announce that a session has closed, so closed ones are swept out as new ones arrive. */
    private SessionState addSession(SessionLocal session) {
        if (sessions.size() >= sessionsBeforePurge) {
            sessions.keySet().removeIf(SessionLocal::isClosed);
            sessionsBeforePurge = 2 * sessions.size();
        }
        String idPrefix = "job_" + Long.toString(openedAtMillis, Character.MAX_RADIX) + "_" + session.getId() + "_";
        return sessions.computeIfAbsent(session, key -> new SessionState(this, key, idPrefix));
    }

    private synchronized JobHistory newHistory() {
        JobHistory made = Objects.requireNonNullElseGet(history, () -> new JobHistory(MemoryGovernor.shared()));
        history = made;
        return made;
    }
}
