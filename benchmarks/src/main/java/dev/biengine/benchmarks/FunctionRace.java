package dev.biengine.benchmarks;

import dev.biengine.benchmarks.workload.FunctionCatalogue.Expression;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.AnswerComparison;
import dev.biengine.tools.answer.Tolerance;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Times one expression on each engine, under an aggregate that needs its value for every row. */
final class FunctionRace {
    /** An engine that has spent this long on an expression does not run it again. */
    private static final double BUDGET_MILLIS = 400;

    /** An aggregate hides most wrong values, so those of the first rows are compared one by one. */
    private static final String VALUES = "SELECT %s FROM sample WHERE id < 1000 ORDER BY id";

    private static final String CALLS_H2 = "H2 computed for each row:";

    private final Databases databases;
    private final Method method;
    private final Expression expression;
    private final String sql;
    private final Stopwatch plain;
    private final Stopwatch accelerated;
    private final Stopwatch duckDb;
    private final List<String> faults = new ArrayList<>();
    private @Nullable Answer expected;
    private boolean callsH2;

    FunctionRace(Databases databases, Method method, Expression expression) throws SQLException {
        this.databases = databases;
        this.method = method;
        this.expression = expression;
        String query = consumer(databases.plain(), expression.sql());
        sql = query.formatted(expression.sql());
        plain = new Stopwatch(databases.plain(), sql, method.limitSeconds());
        accelerated = new Stopwatch(databases.accelerated(), sql, method.limitSeconds());
        duckDb = new Stopwatch(
                databases.duckDb(), query.formatted(expression.duckDb().orElse("")), method.limitSeconds());
    }

    /** The accelerator's first round is EXPLAIN ANALYZE, which loads the columns and is never timed. */
    void runRound(int round) {
        try {
            if (round == 0) {
                start();
            } else if (faults.isEmpty() && isWithinBudget(accelerated)) {
                Answer answer = accelerated.run();
                if (expected != null) {
                    compare(sql, expected, answer, Tolerance.EXACT);
                }
            }
            if (faults.isEmpty() && expression.duckDb().isPresent() && isWithinBudget(duckDb)) {
                duckDb.run();
            }
        } catch (SQLException e) {
            faults.add(sql + " failed: " + e.getMessage());
        }
    }

    /** Compares single values with H2's: the accelerator's, through a session that always uses it, and DuckDB's. */
    void checkValues(Connection always) {
        String values = VALUES.formatted(expression.sql());
        try {
            Answer fromH2 = Answer.of(databases.plain(), values);
            compare(values, fromH2, new Stopwatch(always, values, method.limitSeconds()).run(), Tolerance.EXACT);
            if (expression.hasSameValues()) {
                String spelling = VALUES.formatted(expression.duckDb().orElseThrow());
                compare(
                        "In DuckDB, " + spelling,
                        fromH2,
                        Answer.of(databases.duckDb(), spelling),
                        Tolerance.OTHER_ENGINE);
            }
        } catch (SQLException e) {
            faults.add(values + " failed: " + e.getMessage());
        }
    }

    /** {@code jobs} tells what happened to the accelerator's runs, by their texts. */
    FunctionReport.Row result(Map<String, Acceleration> jobs) {
        List<Acceleration> runs = accelerated.texts().stream()
                .filter(jobs::containsKey)
                .map(jobs::get)
                .toList();
        List<String> all = new ArrayList<>(faults);
        runs.stream().filter(Acceleration::hasInternalError).findFirst().ifPresent(run -> all.add(sql + ": " + run));
        return new FunctionReport.Row(
                expression.sql(),
                plain.median(1),
                median(accelerated, method.warmUps() - 1),
                median(duckDb, method.warmUps()),
                callsH2,
                !runs.isEmpty() && runs.stream().allMatch(run -> run.mode().equals(Acceleration.FULL_QUERY)),
                all);
    }

    private void start() throws SQLException {
        if (!method.skipH2() || expression.duckDb().isEmpty()) {
            expected = plain.run();
        }
        Answer plan = Answer.of(databases.accelerated(), "EXPLAIN ANALYZE " + sql);
        callsH2 = String.valueOf(plan.rows().get(0).get(0))
                .lines()
                .anyMatch(line -> line.strip().startsWith(CALLS_H2));
    }

    private void compare(String query, Answer fromH2, Answer answer, Tolerance tolerance) throws SQLException {
        AnswerComparison.difference(fromH2, answer, tolerance, Optional::empty)
                .ifPresent(difference -> faults.add(query + ": " + difference));
    }

    /** COUNT needs no values, and the length of a text can be known without making the text. */
    private static String consumer(Connection h2, String expression) throws SQLException {
        try (PreparedStatement statement = h2.prepareStatement(VALUES.formatted(expression))) {
            return switch (statement.getMetaData().getColumnType(1)) {
                case Types.BOOLEAN -> "SELECT COUNT(*) FROM sample WHERE %s";
                // The largest hour or month could be told from a few rows.
                case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> "SELECT SUM(%s) FROM sample";
                default -> "SELECT MAX(%s) FROM sample";
            };
        }
    }

    /** The last run stands in where the budget ran out among the warm-ups. */
    private static double median(Stopwatch stopwatch, int warmUps) {
        return stopwatch.median(Math.max(1, stopwatch.millis().size() - warmUps));
    }

    private static boolean isWithinBudget(Stopwatch stopwatch) {
        // One slow run may be AUTO's trial of H2.
        List<Double> millis = stopwatch.millis();
        return millis.size() < 2 || Collections.min(millis) * millis.size() < BUDGET_MILLIS;
    }
}
