package dev.biengine.benchmarks.live;

import dev.biengine.benchmarks.Reservations;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Sql;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.TextTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Times one report on a cold cache, on one that is too small, on a quiet table, and between writes. */
final class Freshness {
    private static final String REPORT = "SELECT store, COUNT(*), SUM(amount) FROM sale GROUP BY store";
    private static final String WRITE = "UPDATE sale SET amount = amount + 1 WHERE id = ?";
    private static final List<Duration> GAPS =
            List.of(Duration.ofMillis(20), Duration.ofSeconds(1), Duration.ofSeconds(10));
    private static final int QUIET_WARM_UPS = 30;

    private final Shop shop;
    private final int runs;
    private final Stopwatch report;
    private final Random keys = new Random(1);
    private final TextTable table = new TextTable(List.of("Report", "Time", "Ratio", "To"));

    Freshness(Shop shop, int runs) {
        this.shop = shop;
        this.runs = runs;
        report = new Stopwatch(shop.plugin(), REPORT, 0);
    }

    /** Writes go on for {@code churn} before reports start, and gaps longer than that are left out. */
    TextTable measure(double sizeGb, Duration churn) throws SQLException, InterruptedException, ExecutionException {
        Sql.execute(shop.plugin(), "SET BI_QUERY_CACHE FALSE");
        cold(sizeGb);
        for (int i = 0; i < QUIET_WARM_UPS + runs; i++) {
            report.run();
        }
        double quiet = report.median(runs);
        addRow("Quiet", quiet, "quiet");
        try (Connection writer =
                        DriverManager.getConnection(shop.plugin().getMetaData().getURL());
                PreparedStatement write = writer.prepareStatement(WRITE)) {
            for (int i = 0; i < runs; i++) {
                write(write);
                report.run();
            }
            addRow("After one write", quiet, "quiet");
            underChurn(write, churn, quiet);
        }
        return table;
    }

    private void cold(double sizeGb) throws SQLException {
        Stopwatch stock = new Stopwatch(shop.stock(), REPORT, 0);
        // The first two runs warm the JVM.
        for (int i = 0; i < 2 + runs; i++) {
            Reservations.empty(shop.plugin(), sizeGb);
            runBeside(stock);
        }
        addRow("Cold", stock.median(runs), "stock H2");
        shop.reserve(Reservations.usedBytes(shop.plugin()) / 2.0 / (1 << 30));
        for (int i = 0; i < 2 + runs; i++) {
            runBeside(stock);
        }
        addRow("Half of its columns fit", stock.median(runs), "stock H2");
        shop.reserve(sizeGb);
    }

    private void runBeside(Stopwatch stock) throws SQLException {
        if (!stock.run().toTable(100).lines().equals(report.run().toTable(100).lines())) {
            throw new IllegalStateException("The report's answer differs from stock H2's");
        }
    }

    private void underChurn(PreparedStatement write, Duration churn, double quiet)
            throws SQLException, InterruptedException, ExecutionException {
        ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
        try {
            Future<?> writes = writer.scheduleAtFixedRate(() -> write(write), 0, 1, TimeUnit.MILLISECONDS);
            Thread.sleep(churn.toMillis());
            for (Duration gap : GAPS) {
                if (gap.compareTo(churn) <= 0) {
                    for (int i = 0; i < runs; i++) {
                        Thread.sleep(gap.toMillis());
                        report.run();
                    }
                    addRow("1,000 writes a second, every " + gap.toMillis() + " ms", quiet, "quiet");
                }
            }
            if (writes.isDone()) {
                writes.get();
            }
        } finally {
            writer.shutdown();
            writer.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    private void write(PreparedStatement write) {
        try {
            write.setInt(1, keys.nextInt(shop.sales()));
            write.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For the latest runs. */
    private void addRow(String name, double baseline, String baselineName) throws SQLException {
        List<String> texts = report.texts()
                .subList(report.texts().size() - runs, report.texts().size());
        long accelerated = Jobs.findAll(shop.plugin(), texts).values().stream()
                .filter(job -> !job.mode().equals(Acceleration.DISABLED))
                .count();
        table.addRow(List.of(
                accelerated == runs ? name : name + " (" + (runs - accelerated) + " in H2)",
                Figures.millis(report.median(runs)),
                Figures.ratio(report.median(runs) / baseline),
                baselineName));
    }
}
