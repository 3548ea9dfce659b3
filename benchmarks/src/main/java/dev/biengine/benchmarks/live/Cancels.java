package dev.biengine.benchmarks.live;

import com.google.common.math.Quantiles;
import dev.biengine.benchmarks.Reservations;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Sql;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.TextTable;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.h2.api.ErrorCode;

/** How long a statement goes on after {@code cancel()}, which comes at evenly spread moments of its run. */
record Cancels(Shop shop, int runs, double sizeGb) {
    private record Case(String name, String sql, boolean cold) {}

    private static final List<Case> CASES = List.of(
            new Case("A load", "SELECT store, COUNT(DISTINCT customer), SUM(amount) FROM sale GROUP BY store", true),
            new Case(
                    "A window",
                    "SELECT MAX(r) FROM (SELECT RANK() OVER (PARTITION BY store ORDER BY amount, customer) r FROM sale)",
                    false),
            new Case(
                    "A join and a large grouping",
                    "SELECT MAX(m) FROM (SELECT MEDIAN(b.amount) m FROM sale a JOIN sale b ON b.id = a.customer GROUP BY a.customer, a.store)",
                    false));

    TextTable measure() throws SQLException, InterruptedException, ExecutionException {
        Sql.execute(shop.plugin(), "SET BI_ENGINE REQUIRED");
        TextTable table = new TextTable(List.of("Cancelled during", "Whole run", "Median delay", "Longest delay"));
        ScheduledExecutorService canceller = Executors.newSingleThreadScheduledExecutor();
        try {
            for (Case each : CASES) {
                Stopwatch whole = new Stopwatch(shop.plugin(), each.sql(), 0);
                for (int i = 0; i < 3; i++) {
                    prepare(each);
                    whole.run();
                }
                List<Double> delays = new ArrayList<>();
                for (int run = 0; run < runs; run++) {
                    prepare(each);
                    delays.add(delay(each.sql(), whole.median(1) * (run + 1) / (runs + 2), canceller));
                }
                table.addRow(List.of(
                        each.name(),
                        Figures.millis(whole.median(1)),
                        Figures.millis(Quantiles.median().compute(delays)),
                        Figures.millis(Collections.max(delays))));
            }
        } finally {
            canceller.shutdown();
        }
        return table;
    }

    private void prepare(Case each) throws SQLException {
        if (each.cold()) {
            Reservations.empty(shop.plugin(), sizeGb);
        }
    }

    /** Until the statement ends, whether by the cancel or by itself. */
    private double delay(String sql, double afterMillis, ScheduledExecutorService canceller)
            throws SQLException, InterruptedException, ExecutionException {
        try (Statement statement = shop.plugin().createStatement()) {
            Future<Long> cancelled = canceller.schedule(
                    () -> {
                        long now = System.nanoTime();
                        statement.cancel();
                        return now;
                    },
                    Math.round(afterMillis * 1000),
                    TimeUnit.MICROSECONDS);
            try {
                statement.executeQuery(sql).close();
            } catch (SQLException e) {
                if (e.getErrorCode() != ErrorCode.STATEMENT_WAS_CANCELED) {
                    throw e;
                }
            }
            long ended = System.nanoTime();
            return Math.max(0, ended - cancelled.get()) / 1e6;
        }
    }
}
