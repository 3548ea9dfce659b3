package dev.biengine.benchmarks;

import com.google.common.collect.Sets;
import com.google.common.math.Quantiles;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.AnswerComparison;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;

/** Many clients at once, each running a workload's queries in turn as prepared statements, with no pause. */
record Dashboards(Databases databases, Method method, List<Query> queries, int clients) {
    private static final Duration TURN = Duration.ofSeconds(2);
    /** Every query's literals repeat after this many runs. */
    private static final int VARIANTS = 6;

    @FunctionalInterface
    private interface Connector {
        Connection connect() throws SQLException;
    }

    /** One engine's times in milliseconds, the seconds that they took together, and its latest answer to each text. */
    private static final class Engine {
        final Queue<Double> millis = new ConcurrentLinkedQueue<>();
        final Map<String, Answer> answers = new ConcurrentHashMap<>();
        double seconds;

        double perSecond() {
            return millis.size() / seconds;
        }

        double percentile(int percent) {
            return Quantiles.percentiles().index(percent).compute(millis);
        }
    }

    /** The engines take turns, one for each warm-up and run. Throws if their answers differ. */
    TextTable measure() throws SQLException, InterruptedException, ExecutionException {
        Engine ours = new Engine();
        Engine duckDb = new Engine();
        for (int turn = 0; turn < method.rounds(); turn++) {
            boolean timed = turn >= method.warmUps();
            turn(() -> databases.connect(method), timed ? ours : new Engine());
            turn(databases.duckDb().unwrap(DuckDBConnection.class)::duplicate, timed ? duckDb : new Engine());
        }
        for (String sql : Sets.intersection(ours.answers.keySet(), duckDb.answers.keySet())) {
            AnswerComparison.difference(
                            Objects.requireNonNull(duckDb.answers.get(sql)),
                            Objects.requireNonNull(ours.answers.get(sql)),
                            Tolerance.OTHER_ENGINE,
                            () -> Optional.of(RowOrder.of(databases.plain(), sql)))
                    .ifPresent(difference -> {
                        throw new IllegalStateException(sql + ": " + difference);
                    });
        }
        TextTable table = new TextTable(List.of(clients + " clients", "BI Engine", "DuckDB", "vs DuckDB"));
        table.addRow(List.of(
                "Queries a second",
                Long.toString(Math.round(ours.perSecond())),
                Long.toString(Math.round(duckDb.perSecond())),
                Figures.ratio(ours.perSecond() / duckDb.perSecond())));
        for (int percent : List.of(50, 99)) {
            table.addRow(List.of(
                    percent + "th percentile",
                    Figures.millis(ours.percentile(percent)),
                    Figures.millis(duckDb.percentile(percent)),
                    Figures.ratio(duckDb.percentile(percent) / ours.percentile(percent))));
        }
        long full =
                Jobs.findAll(
                                databases.plain(),
                                queries.stream().map(Query::withParameters).toList())
                        .values()
                        .stream()
                        .filter(Acceleration::isFull)
                        .count();
        table.addRow(List.of("Queries that are FULL", full + " of " + queries.size(), "", ""));
        return table;
    }

    private void turn(Connector connector, Engine engine) throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        List<Callable<Engine>> tasks = IntStream.range(0, clients)
                .<Callable<Engine>>mapToObj(client -> () -> serve(connector, client, start + TURN.toNanos(), engine))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        try {
            for (Future<Engine> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } finally {
            threads.shutdown();
        }
        engine.seconds += (System.nanoTime() - start) / 1e9;
    }

    private Engine serve(Connector connector, int client, long deadline, Engine engine) throws SQLException {
        try (Connection connection = connector.connect()) {
            Map<Query, PreparedStatement> prepared = new HashMap<>();
            for (int run = client; System.nanoTime() < deadline; run++) {
                Query query = queries.get(run % queries.size());
                long start = System.nanoTime();
                PreparedStatement statement = prepared.get(query);
                if (statement == null) {
                    statement = connection.prepareStatement(query.withParameters());
                    prepared.put(query, statement);
                }
                List<Object> values = query.parameters(run % VARIANTS);
                for (int i = 0; i < values.size(); i++) {
                    statement.setObject(i + 1, values.get(i));
                }
                Answer answer = Answer.read(statement.executeQuery());
                engine.millis.add((System.nanoTime() - start) / 1e6);
                engine.answers.put(query.sql(run % VARIANTS), answer);
            }
        }
        return engine;
    }
}
