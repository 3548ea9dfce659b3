package dev.biengine.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.biengine.benchmarks.Measurement.Verdict;
import dev.biengine.benchmarks.entity.Entities;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.benchmarks.workload.Workload;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.AnswerComparison;
import dev.biengine.tools.answer.Tolerance;
import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.query.SelectionQuery;
import org.jspecify.annotations.Nullable;

/**
 * Times JPQL with bound parameters, from opening a Hibernate session on a pool to closing it. DuckDB runs each report's
 * SQL through JDBC, and its answer is the expected one.
 */
final class JpqlBenchmark {
    private static final Pattern PARAMETER = Pattern.compile("\\?");

    private JpqlBenchmark() {}

    static Report run(Workload workload, List<Query> queries, Method method, PrintWriter progress)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        try (Databases databases = Benchmark.load(workload, queries, method, progress);
                HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(databases.url());
            pool.setConnectionInitSql(
                    String.join(";", method.settings()) + ";SET QUERY_TIMEOUT " + 1000L * method.limitSeconds());
            try (SessionFactory factory = Entities.open(pool)) {
                List<Runs> all = queries.stream()
                        .map(query -> new Runs(databases, factory, method, query))
                        .toList();
                for (int round = 0; round < method.rounds(); round++) {
                    for (Runs runs : all) {
                        runs.runRound(round);
                    }
                }
                return new Report(
                        all.stream().map(Runs::measurement).toList(), Reservations.bytesPerRow(databases.plain()));
            }
        }
    }

    /** The runs of one query. */
    private static final class Runs {
        private final Databases databases;
        private final SessionFactory factory;
        private final Method method;
        private final Query query;
        private final String jpql;
        private final Stopwatch duckDb;
        private final List<Double> millis = new ArrayList<>();
        private Optional<Acceleration> acceleration = Optional.empty();
        private Verdict verdict = Verdict.SAME_AS_DUCKDB;
        private String detail = "";

        Runs(Databases databases, SessionFactory factory, Method method, Query query) {
            this.databases = databases;
            this.factory = factory;
            this.method = method;
            this.query = query;
            AtomicInteger position = new AtomicInteger();
            jpql = PARAMETER.matcher(query.withParameters()).replaceAll(mark -> "?" + position.incrementAndGet());
            duckDb = new Stopwatch(databases.duckDb(), query.duckDbSql(0), method.limitSeconds());
        }

        void runRound(int round) throws SQLException {
            if (verdict != Verdict.SAME_AS_DUCKDB) {
                return;
            }
            Answer expected = duckDb.run(query.duckDbSql(round));
            Instant start = Instant.now();
            try {
                Answer answer = new Answer(expected.columns(), timed(query.parameters(round)));
                // The driver runs statements of its own, in upper case.
                acceleration = Jobs.since(databases.plain(), start).entrySet().stream()
                        .filter(job -> job.getKey().startsWith("select"))
                        .map(Map.Entry::getValue)
                        .findFirst();
                AnswerComparison.difference(expected, answer, Tolerance.OTHER_ENGINE, Optional::empty)
                        .ifPresent(difference -> stop(Verdict.DIFFERENT, difference));
                acceleration
                        .filter(Acceleration::hasInternalError)
                        .ifPresent(job -> stop(Verdict.FAILED, job.toString()));
            } catch (PersistenceException e) {
                stop(Verdict.FAILED, e.toString());
            }
        }

        Measurement measurement() {
            return new Measurement(
                    query,
                    Double.NaN,
                    Stopwatch.median(millis, method.runs()),
                    millis.isEmpty() ? Double.NaN : millis.get(0),
                    duckDb.median(method.runs()),
                    acceleration,
                    verdict,
                    detail);
        }

        private List<List<@Nullable Object>> timed(List<Object> parameters) {
            long start = System.nanoTime();
            List<Object[]> rows;
            try (Session session = factory.openSession()) {
                SelectionQuery<Object[]> selection = session.createSelectionQuery(jpql, Object[].class);
                for (int i = 1; i <= parameters.size(); i++) {
                    Class<?> type = selection
                            .getParameterMetadata()
                            .getQueryParameter(i)
                            .getParameterType();
                    selection.setParameter(i, typed(parameters.get(i - 1), type));
                }
                rows = selection.getResultList();
            }
            millis.add((System.nanoTime() - start) / 1e6);
            return rows.stream()
                    .map(row -> Arrays.stream(row)
                            .<@Nullable Object>map(Runs::portable)
                            .toList())
                    .toList();
        }

        private void stop(Verdict outcome, String reason) {
            verdict = outcome;
            detail = reason;
        }

        private static Object typed(Object literal, @Nullable Class<?> type) {
            if (type == Instant.class) {
                return Instant.parse(literal.toString());
            }
            if (type == OffsetDateTime.class) {
                return OffsetDateTime.parse(literal.toString());
            }
            return type == BigDecimal.class ? new BigDecimal(literal.toString()) : literal;
        }

        /** The value as an {@link Answer} holds it. */
        private static @Nullable Object portable(@Nullable Object value) {
            if (value instanceof Instant instant) {
                return instant.atOffset(ZoneOffset.UTC);
            }
            return value instanceof UUID || value instanceof Enum<?> ? value.toString() : value;
        }
    }
}
