package dev.biengine.tools;

import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Times the runs of one query on one connection, from {@code executeQuery} to the last value read. */
public final class Stopwatch {
    private static final AtomicLong RUNS = new AtomicLong();

    private final Connection connection;
    private final String sql;
    private final int limitSeconds;
    private final List<Double> millis = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();

    /** A run is cancelled after {@code limitSeconds}, unless that is 0. */
    public Stopwatch(Connection connection, String sql, int limitSeconds) {
        this.connection = connection;
        this.sql = sql;
        this.limitSeconds = limitSeconds;
    }

    public Answer run() throws SQLException {
        return run(sql);
    }

    /** Runs the query with other literals. */
    public Answer run(String variant) throws SQLException {
        // No result cache has seen this text. Turning H2's off instead would also make it repeat subqueries.
        String text = "/* run " + RUNS.incrementAndGet() + " */ " + variant;
        texts.add(text);
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(limitSeconds);
            long start = System.nanoTime();
            Answer answer = Answer.read(statement.executeQuery(text));
            millis.add((System.nanoTime() - start) / 1e6);
            return answer;
        }
    }

    /** The text of each run, as JOBS has it. */
    public List<String> texts() {
        return List.copyOf(texts);
    }

    /** The time of each run that finished, in milliseconds. */
    public List<Double> millis() {
        return List.copyOf(millis);
    }

    /** The median of the latest {@code runs} runs, in milliseconds; NaN if none finished. */
    public double median(int runs) {
        return median(millis, runs);
    }

    /** Like {@link #median(int)}, of times that were taken in another way. */
    public static double median(List<Double> millis, int runs) {
        double[] sorted = millis.stream()
                .skip(Math.max(0, millis.size() - runs))
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
