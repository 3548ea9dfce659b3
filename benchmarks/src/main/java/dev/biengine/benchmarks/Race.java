package dev.biengine.benchmarks;

import dev.biengine.benchmarks.Measurement.Verdict;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.AnswerComparison;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs one query on each engine in turn, round after round, and checks every answer of the accelerator. */
final class Race {
    /** A slow query's time is steady, so an engine that has spent this long on one does not run it again. */
    private static final double BUDGET_MILLIS = 5000;

    private final Databases databases;
    private final Method method;
    private final Query query;
    private final Stopwatch plain;
    private final Stopwatch accelerated;
    private final Stopwatch duckDb;
    private final Tolerance tolerance;
    private final Map<String, Answer> fromH2 = new HashMap<>();
    private Verdict verdict = Verdict.UNCHECKED;
    private String detail = "";
    private int round;
    private boolean over;

    Race(Databases databases, Method method, Query query, Tolerance tolerance) {
        this.tolerance = tolerance;
        this.databases = databases;
        this.method = method;
        this.query = query;
        this.plain = new Stopwatch(databases.plain(), query.sql(0), method.limitSeconds());
        this.accelerated = new Stopwatch(databases.accelerated(), query.sql(0), method.limitSeconds());
        this.duckDb = new Stopwatch(databases.duckDb(), query.duckDbSql(0), method.limitSeconds());
    }

    /** Does nothing once the query has failed, or has used up its time. */
    void runRound() {
        over = over || (round == 0 && !isAccepted());
        try {
            // The first run loads columns, and says nothing of the next one.
            over = over || !agrees() || !isWithinBudget(accelerated.millis().subList(1, round + 1));
        } catch (SQLException e) {
            stop(e instanceof SQLTimeoutException ? Verdict.TIMED_OUT : Verdict.FAILED, e);
            over = true;
        }
        round++;
    }

    private boolean isAccepted() {
        try {
            if (method.skipH2()) {
                databases.accelerated().prepareStatement(query.sql(0)).close();
            } else {
                fromH2.put(query.sql(0), plain.run());
            }
        } catch (SQLException e) {
            if (!(e instanceof SQLTimeoutException)) {
                stop(Verdict.REFUSED, e);
                return false;
            }
        }
        return true;
    }

    /** The texts under which JOBS has the accelerator's runs. */
    List<String> texts() {
        return accelerated.texts();
    }

    /** {@code jobs} tells what happened to each of the {@link #texts}. */
    Measurement measurement(Map<String, Acceleration> jobs) {
        List<Acceleration> runs =
                texts().stream().map(jobs::get).filter(Objects::nonNull).toList();
        Optional<Acceleration> broken =
                runs.stream().filter(Acceleration::hasInternalError).findFirst();
        return new Measurement(
                query,
                plain.median(method.runs()),
                accelerated.median(method.runs()),
                accelerated.millis().stream().findFirst().orElse(Double.NaN),
                duckDb.median(method.runs()),
                runs.stream().reduce((earlier, later) -> later),
                broken.isPresent() ? Verdict.FAILED : verdict,
                broken.map(Acceleration::toString).orElse(detail));
    }

    /** Runs a round. The answer is checked against H2's to the same text, or else DuckDB's. */
    private boolean agrees() throws SQLException {
        String sql = query.sql(round);
        if (round > 0 && !fromH2.isEmpty() && isWithinBudget(plain.millis())) {
            attempt(plain, sql).ifPresent(answer -> fromH2.put(sql, answer));
        }
        Optional<Answer> fromDuckDb =
                round == 0 || !duckDb.millis().isEmpty() ? attempt(duckDb, query.duckDbSql(round)) : Optional.empty();
        Answer answer = accelerated.run(sql);
        Answer expected = fromH2.getOrDefault(sql, fromDuckDb.orElse(null));
        if (expected == null) {
            return true;
        }
        Optional<String> difference = AnswerComparison.difference(
                expected,
                answer,
                fromH2.containsKey(sql) ? tolerance : Tolerance.OTHER_ENGINE,
                () -> Optional.of(RowOrder.of(databases.plain(), sql)));
        verdict = difference.isPresent()
                ? Verdict.DIFFERENT
                : fromH2.isEmpty() ? Verdict.SAME_AS_DUCKDB : Verdict.SAME_AS_H2;
        detail = difference.orElse("");
        return difference.isEmpty();
    }

    private static boolean isWithinBudget(List<Double> millis) {
        return millis.stream().mapToDouble(Double::doubleValue).sum() < BUDGET_MILLIS;
    }

    /** A query that a peer cannot run just has no time there. */
    private static Optional<Answer> attempt(Stopwatch stopwatch, String sql) {
        try {
            return Optional.of(stopwatch.run(sql));
        } catch (SQLException e) {
            return Optional.empty();
        }
    }

    private void stop(Verdict outcome, SQLException error) {
        verdict = outcome;
        detail = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    }
}
