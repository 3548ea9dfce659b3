package dev.biengine.plugin.workload;

import dev.biengine.parser.masking.QueryShape;
import dev.biengine.plugin.job.Executions;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.h2.engine.User;
import org.jspecify.annotations.Nullable;

/**
 * One user's executions of one shape of query.
 *
 * @param user null if the stored statistics are of one who is gone
 * @param reasons the commonest ones
 * @param tables those that the executions used; null if that is not known
 */
public record ShapeStatistics(
        @Nullable User user,
        String userName,
        QueryShape shape,
        String statementType,
        Instant firstRun,
        Instant lastRun,
        Totals totals,
        List<Reason> reasons,
        @Nullable List<TableName> tables) {
    private static final int MAX_REASONS = 4;
    private static final int MAX_TABLES = 64;
    private static final int MAX_MESSAGE_LENGTH = 500;
    private static final Comparator<Reason> BY_COUNT = Comparator.comparingLong(Reason::count);

    /** How often a reason was given, and the tables that its message names. */
    public record Reason(FallbackReason reason, List<TableName> tables, long count) {}

    /** Before the job is counted. */
    static ShapeStatistics startedBy(Job job, QueryShape shape) {
        return new ShapeStatistics(
                job.origin().user(),
                job.origin().userName(),
                shape,
                String.valueOf(job.statement().type()),
                job.start(),
                Instant.EPOCH,
                Totals.ZERO,
                List.of(),
                List.of());
    }

    public @Nullable Reason commonestReason() {
        return reasons.isEmpty() ? null : Collections.max(reasons, BY_COUNT);
    }

    ShapeStatistics plus(Executions executions) {
        Job job = executions.first();
        List<Reason> counted = new ArrayList<>(reasons);
        job.reasons().forEach(reason -> count(counted, reason, executions));
        return new ShapeStatistics(
                user,
                job.origin().userName(),
                shape,
                statementType,
                job.start().isBefore(firstRun) ? job.start() : firstRun,
                executions.lastStart().isAfter(lastRun) ? executions.lastStart() : lastRun,
                totals.plus(Totals.of(executions)),
                counted,
                tablesWith(job.tables()));
    }

    /** Null also if one was hidden from the user: after a restart, nothing tells it from a later table of its name. */
    public @Nullable List<TableName> tablesToStore() {
        return tables != null && tables.stream().allMatch(table -> table.hidden() == null) ? tables : null;
    }

    private @Nullable List<TableName> tablesWith(List<TableName> used) {
        if (tables == null) {
            return null;
        }
        List<TableName> all = new ArrayList<>(tables);
        for (TableName table : used) {
            if (all.stream().noneMatch(known -> known.covers(table))) {
                all.add(table);
            }
        }
        return all.size() > MAX_TABLES ? null : all;
    }

    private static void count(List<Reason> counted, FallbackReason reason, Executions executions) {
        FallbackReason kept = reason.message().length() > MAX_MESSAGE_LENGTH
                ? new FallbackReason(reason.code(), reason.message().substring(0, MAX_MESSAGE_LENGTH))
                : reason;
        for (int i = 0; i < counted.size(); i++) {
            Reason known = counted.get(i);
            if (known.reason().equals(kept)) {
                counted.set(i, new Reason(kept, known.tables(), known.count() + executions.count()));
                return;
            }
        }
        if (counted.size() == MAX_REASONS) {
            counted.remove(Collections.min(counted, BY_COUNT));
        }
        List<TableName> named =
                executions.first().tables().stream().filter(reason::names).toList();
        counted.add(new Reason(kept, named, executions.count()));
    }
}
