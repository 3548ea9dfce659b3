package dev.biengine.benchmarks;

import dev.biengine.benchmarks.workload.FunctionCatalogue.Expression;
import dev.biengine.benchmarks.workload.Sample;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Sql;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/** Loads the columns that some expressions read, and times those expressions. */
final class FunctionBenchmark {
    private FunctionBenchmark() {}

    static FunctionReport run(double scale, List<Expression> expressions, Method method, PrintWriter progress)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        Set<String> words = Benchmark.words(expressions.stream().map(Expression::sql));
        try (Databases databases =
                        Benchmark.load(List.of(Sample.table(scale, words::contains)), List.of(), method, progress);
                Connection always = databases.connect(method)) {
            Sql.execute(always, "SET BI_ENGINE ALWAYS");
            for (Connection session : List.of(databases.accelerated(), always)) {
                Sql.execute(session, "SET BI_REMEMBER_EXPRESSIONS FALSE");
            }
            List<FunctionRace> races = new ArrayList<>();
            for (Expression expression : expressions) {
                races.add(new FunctionRace(databases, method, expression));
            }
            Map<String, Acceleration> jobs = new HashMap<>();
            // Each round takes all in turn, so that the JIT compiler has seen every expression before one is timed.
            for (int round = 0; round < method.rounds(); round++) {
                progress.printf("Round %d of %d, with %d expressions...%n", round + 1, method.rounds(), races.size());
                Instant start = Instant.now();
                for (FunctionRace race : races) {
                    race.runRound(round);
                }
                jobs.putAll(Jobs.since(databases.plain(), start));
            }
            races.forEach(race -> race.checkValues(always));
            return new FunctionReport(
                    races.stream().map(race -> race.result(jobs)).toList());
        }
    }
}
