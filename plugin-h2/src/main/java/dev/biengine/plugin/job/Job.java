package dev.biengine.plugin.job;

import dev.biengine.parser.H2Syntax;
import dev.biengine.parser.masking.MaskedSql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.h2.engine.User;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a statement. While it runs, its queries report here, on the session's thread: every query that
 * executes reports at least once, or the job counts as answered from H2's previous result. Other threads read only what was known at the start until the job is in the {@link JobHistory}.
 */
public final class Job {
    public static final long NO_PARENT = 0;

    private static final int MAX_REASONS = 16;
    /** A job with its time, its statement and a reason. */
    static final int OWN_BYTES = 320;
    /** One of the text, and one of its masked copy. */
    static final int BYTES_PER_CHARACTER = 2;

    private final Origin origin;
    private final long number;
    private final long parentNumber;
    private final Instant start;
    private JobStatement statement;

    private boolean wholeAccelerated;
    private boolean partAccelerated;
    private boolean h2ReadTables;
    private @Nullable FallbackReason firstReason;
    private List<FallbackReason> laterReasons = List.of();
    private List<ViewUse> views = List.of();
    private List<TableName> queriedTables = List.of();
    private long bytesProcessed;

    private boolean cacheHit;
    private long elapsedNanos;
    private @Nullable JobError error;
    private volatile @Nullable MaskedSql maskedText;

    /**
     * The session that jobs come from.
     *
     * @param user decides who sees them, as a name can pass to someone else
     * @param idPrefix unique to the session, also across restarts
     */
    public record Origin(User user, String userName, String idPrefix) {}

    public Job(Origin origin, long number, long parentNumber, JobStatement statement, Instant start) {
        this.origin = origin;
        this.number = number;
        this.parentNumber = parentNumber;
        this.statement = statement;
        this.start = start;
    }

    /** Reports that the accelerator answered the statement's top-level query. */
    public void acceleratedWhole(long bytesProcessed) {
        wholeAccelerated = true;
        acceleratedPart(bytesProcessed);
    }

    /** Reports that the accelerator answered any other query: a subquery, a view, the source of an INSERT. */
    public void acceleratedPart(long bytesProcessed) {
        partAccelerated = true;
        this.bytesProcessed += bytesProcessed;
    }

    /**
     * Reports that H2 does some of the work. Equal reasons count once, and the first allocates nothing.
     *
     * @param readsTables whether H2 itself reads a user table for it, rather than only the results of other queries.
     *     Along with an accelerated query, that makes the job {@code PARTIAL_INPUT}.
     */
    public void fellBack(FallbackReason reason, boolean readsTables) {
        h2ReadTables |= readsTables;
        if (firstReason == null) {
            firstReason = reason;
        } else if (!firstReason.equals(reason)
                && laterReasons.size() < MAX_REASONS - 1
                && !laterReasons.contains(reason)) {
            laterReasons = new ArrayList<>(laterReasons);
            laterReasons.add(reason);
        }
    }

    /** Reports the materialized views that an accelerated query read or passed over. A read outweighs a rejection. */
    public void considered(List<ViewUse> uses) {
        Map<TableName, ViewUse> all = new TreeMap<>(TableName.ORDER);
        Stream.concat(views.stream(), uses.stream())
                .forEach(use -> all.merge(use.view(), use, (old, next) -> old.rejection() == null ? old : next));
        views = List.copyOf(all.values());
    }

    /** Whether queries must report their tables: H2 does not say which ones a CREATE TABLE, a CALL or a SET reads. */
    public boolean lacksTables() {
        return statement.tables().isEmpty() && !statement.isSelect();
    }

    /** Reports tables that a query reads. H2's own list can lack some, as under a view whose table was renamed. */
    public void queried(List<TableName> tables) {
        if (!tables().containsAll(tables)) {
            queriedTables =
                    Stream.concat(tables().stream(), tables.stream()).distinct().toList();
        }
    }

    /** The user tables that the statement reads or writes. */
    public List<TableName> tables() {
        return queriedTables.isEmpty() ? statement.tables() : queriedTables;
    }

    public List<ViewUse> views() {
        return views;
    }

    /** Records what the statement turned out to be once H2 had recompiled it. */
    public void recompiled(JobStatement statement) {
        this.statement = statement;
    }

    /** Records that the result is that of an earlier execution. */
    public void reusedResult() {
        cacheHit = true;
    }

    public void finish(long elapsedNanos, @Nullable JobError error) {
        this.elapsedNanos = elapsedNanos;
        this.error = error;
    }

    public AccelerationMode mode() {
        if (!partAccelerated) {
            return AccelerationMode.BI_ENGINE_DISABLED;
        }
        if (h2ReadTables) {
            return AccelerationMode.PARTIAL_INPUT;
        }
        return wholeAccelerated ? AccelerationMode.FULL_QUERY : AccelerationMode.FULL_INPUT;
    }

    public List<FallbackReason> reasons() {
        List<FallbackReason> reasons = new ArrayList<>(laterReasons);
        if (firstReason != null) {
            reasons.add(0, firstReason);
        }
        return reasons;
    }

    /** The statement's text as others may read it. Masking waits for the first reader, which keeps recording cheap. */
    public MaskedSql maskedText(boolean finished, H2Syntax syntax) {
        if (!finished) {
            return statement.mask(false, syntax);
        }
        MaskedSql masked = maskedText;
        if (masked == null) {
            masked = statement.mask(error == null, syntax);
            maskedText = masked;
        }
        return masked;
    }

    /** About what keeping this takes. */
    int heapBytes() {
        return OWN_BYTES
                + BYTES_PER_CHARACTER
                        * (statement.text().length()
                                + (error == null ? 0 : error.message().length()));
    }

    /** Whether this is a query on a user's table, or stores the result of one. */
    boolean isQuery() {
        return (statement.isSelect() || (hasReports() && statement.addsRows())) && !tables().isEmpty();
    }

    /** Whether two executions of one statement differ only in their times and bytes. */
    boolean wentLike(Job other) {
        return mode() == other.mode()
                && cacheHit == other.cacheHit
                && (error == null) == (other.error == null)
                && Objects.equals(firstReason, other.firstReason)
                && (laterReasons.isEmpty() ? other.laterReasons.isEmpty() : laterReasons.equals(other.laterReasons));
    }

    public boolean hasReports() {
        return partAccelerated || firstReason != null;
    }

    public boolean h2ReadTables() {
        return h2ReadTables;
    }

    public String id() {
        return origin.idPrefix() + number;
    }

    public Origin origin() {
        return origin;
    }

    /** The job's place among those of its session. */
    public long number() {
        return number;
    }

    /** The script that the statement is part of. */
    public @Nullable String parentId() {
        return parentNumber == NO_PARENT ? null : origin.idPrefix() + parentNumber;
    }

    public JobStatement statement() {
        return statement;
    }

    public Instant start() {
        return start;
    }

    public long elapsedNanos() {
        return elapsedNanos;
    }

    public long bytesProcessed() {
        return bytesProcessed;
    }

    public boolean isCacheHit() {
        return cacheHit;
    }

    public @Nullable JobError error() {
        return error;
    }
}
