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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs one query on each engine in turn, round after round, and checks every answer of the accelerator. */
final class Race {
    /** A slow query's time is steady, so an engine that has spent this long on one does not run it again. */
    private static final double BUDGET_MILLIS = 5000;

    private static final Pattern STATISTICAL = Pattern.compile("(?i)\\b(stddev|var|covar|corr|regr)\\w*\\(");

    private final Databases databases;
    private final Method method;
    private final Query query;
    private final Stopwatch plain;
    private final Stopwatch accelerated;
    private final Stopwatch duckDb;
    private Verdict verdict = Verdict.UNCHECKED;
    private String detail = "";

    Race(Databases databases, Method method, Query query) {
        this.databases = databases;
        this.method = method;
        this.query = query;
        this.plain = new Stopwatch(databases.plain(), query.sql(), method.limitSeconds());
        this.accelerated = new Stopwatch(databases.accelerated(), query.sql(), method.limitSeconds());
        this.duckDb = new Stopwatch(databases.duckDb(), query.sql(), method.limitSeconds());
    }

    void run() {
        Optional<Answer> fromH2 = Optional.empty();
        try {
            if (method.skipH2()) {
                databases.accelerated().prepareStatement(query.sql()).close();
            } else {
                fromH2 = Optional.of(plain.run());
            }
        } catch (SQLException e) {
            if (!(e instanceof SQLTimeoutException)) {
                stop(Verdict.REFUSED, e);
                return;
            }
        }
        try {
            rounds(fromH2, attempt(duckDb));
        } catch (SQLException e) {
            stop(e instanceof SQLTimeoutException ? Verdict.TIMED_OUT : Verdict.FAILED, e);
        }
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

    private void rounds(Optional<Answer> fromH2, Optional<Answer> fromDuckDb) throws SQLException {
        Optional<Answer> expected = fromH2.or(() -> fromDuckDb);
        Tolerance againstH2 = STATISTICAL.matcher(query.sql()).find() ? Tolerance.FLOATING_AGGREGATES : Tolerance.EXACT;
        Tolerance tolerance = fromH2.isPresent() ? againstH2 : Tolerance.OTHER_ENGINE;
        for (int round = 0; round < method.rounds(); round++) {
            if (round > 0 && fromH2.isPresent() && isWithinBudget(plain.millis())) {
                plain.run();
            }
            if (round > 0 && fromDuckDb.isPresent()) {
                duckDb.run();
            }
            Answer answer = accelerated.run();
            if (expected.isPresent()) {
                Optional<String> difference = AnswerComparison.difference(
                        expected.get(),
                        answer,
                        tolerance,
                        () -> Optional.of(RowOrder.of(databases.plain(), query.sql())));
                if (difference.isPresent()) {
                    verdict = Verdict.DIFFERENT;
                    detail = difference.get();
                    return;
                }
                verdict = fromH2.isPresent() ? Verdict.SAME_AS_H2 : Verdict.SAME_AS_DUCKDB;
            }
            // The first run loads columns, and says nothing of the next one.
            if (!isWithinBudget(accelerated.millis().subList(1, round + 1))) {
                return;
            }
        }
    }

    private static boolean isWithinBudget(List<Double> millis) {
        return millis.stream().mapToDouble(Double::doubleValue).sum() < BUDGET_MILLIS;
    }

    /** A query that the peer cannot run just has no time there. */
    private static Optional<Answer> attempt(Stopwatch stopwatch) {
        try {
            return Optional.of(stopwatch.run());
        } catch (SQLException e) {
            return Optional.empty();
        }
    }

    private void stop(Verdict outcome, SQLException error) {
        verdict = outcome;
        detail = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
    }
}
