package dev.biengine.benchmarks.restart;

import com.google.common.math.Quantiles;
import dev.biengine.benchmarks.NewJvm;
import dev.biengine.benchmarks.Reservations;
import dev.biengine.benchmarks.TemporaryFolder;
import dev.biengine.benchmarks.restart.Restart.Step;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Sql;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.load.Column;
import dev.biengine.tools.load.H2Loader;
import dev.biengine.tools.load.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens one file in new JVMs, with plain H2 and with the plugin by turns, and times how long the cache takes to get warm.
 *
 * @param scale 1 for a file of 5 GB
 */
public record RestartBenchmark(double scale, int runs, double sizeGb) {
    private static final long ROWS = 5_000_000;
    private static final int ROW_BYTES = 1100;
    private static final String NOTE = "x".repeat(1000);
    private static final List<String> CHANNELS = List.of("web", "shop", "phone", "partner");

    public void run(PrintWriter out) throws IOException, SQLException, InterruptedException {
        long rows = Math.max(1, Math.round(ROWS * scale));
        try (TemporaryFolder folder = TemporaryFolder.create()) {
            if (Files.getFileStore(folder.path()).getUsableSpace() < 1.2 * rows * ROW_BYTES) {
                throw new IOException(folder.path() + " has no room for a file of " + rows * ROW_BYTES + " bytes");
            }
            // Closing would otherwise compact, and each run would find another file.
            String url = "jdbc:h2:" + folder.resolve("restart") + ";MAX_COMPACT_TIME=0";
            double coldMillis = build(url, rows);
            out.printf(
                    "%nA file of %.2f GB with %,d rows: medians of %d new JVMs each%n%n",
                    Files.size(folder.resolve("restart.mv.db")) / 1e9, rows, runs);
            out.printf("%s%n%n", openings(url));
            out.printf("%s%n", reports(url, rows, coldMillis));
        }
    }

    /** Returns the time of the first report, which also tells the plugin what to warm. */
    private double build(String url, long rows) throws SQLException {
        List<Column> columns = Stream.of(
                        "ID BIGINT",
                        "SOLD DATE",
                        "STORE INTEGER",
                        "CHANNEL VARCHAR(10)",
                        "QUANTITY INTEGER",
                        "AMOUNT DECIMAL(9,2)",
                        "NOTE VARCHAR")
                .map(Column::of)
                .toList();
        Iterable<@Nullable Object[]> sales = () ->
                LongStream.rangeClosed(1, rows).mapToObj(RestartBenchmark::sale).iterator();
        try (Connection h2 = DriverManager.getConnection(url)) {
            H2Loader.load(h2, new Table("SALE", columns, List.of("ID"), List.of(), sales), count -> {});
            Sql.execute(h2, "CHECKPOINT SYNC; SET BI_ENGINE REQUIRED");
            Reservations.resize(h2, sizeGb);
            long start = System.nanoTime();
            Restart.report(h2);
            return (System.nanoTime() - start) / 1e6;
        }
    }

    private static @Nullable Object[] sale(long id) {
        return new Object[] {
            id,
            LocalDate.of(2024, 1, 1).plusDays(id * 7 % 730),
            (int) (id * 31 % 50),
            CHANNELS.get((int) (id % 7 % CHANNELS.size())),
            (int) (1 + id % 9),
            BigDecimal.valueOf(id * 37 % 9000, 2),
            NOTE
        };
    }

    private TextTable openings(String url) throws IOException, InterruptedException {
        List<Map<Step, Double>> plain = new ArrayList<>();
        List<Map<Step, Double>> plugin = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            plain.add(restart(url, false, 0));
            plugin.add(restart(url, true, 0));
        }
        TextTable table = new TextTable(List.of("Step", "Plain H2", "With the plugin"));
        for (Map.Entry<Step, String> step : List.of(
                Map.entry(Step.DRIVER, "Load the driver"),
                Map.entry(Step.OPEN, "Open"),
                Map.entry(Step.LOOK_UP, "First key look-up"),
                Map.entry(Step.CLOSE, "Close, a second later"),
                Map.entry(Step.REOPEN, "Open again"))) {
            table.addRow(List.of(step.getValue(), median(plain, step.getKey()), median(plugin, step.getKey())));
        }
        return table;
    }

    private static TextTable reports(String url, long rows, double coldMillis)
            throws IOException, InterruptedException {
        List<Map<Step, Double>> plain = List.of(restart(url, false, rows));
        List<Map<Step, Double>> plugin = List.of(restart(url, true, rows));
        if (!Objects.equals(plain.get(0).get(Step.CHECKSUM), plugin.get(0).get(Step.CHECKSUM))) {
            throw new IllegalStateException("The report differs from plain H2's");
        }
        TextTable table = new TextTable(List.of("Once", "Time"));
        table.addRow(List.of("From opening to a warm cache", median(plugin, Step.WARM)));
        table.addRow(List.of("First report then", median(plugin, Step.REPORT)));
        table.addRow(List.of("First report on a cold cache", Figures.millis(coldMillis)));
        table.addRow(List.of("First report in plain H2", median(plain, Step.REPORT)));
        return table;
    }

    private static String median(List<Map<Step, Double>> restarts, Step step) {
        return Figures.millis(Quantiles.median()
                .compute(restarts.stream().map(figures -> figures.get(step)).toList()));
    }

    private static Map<Step, Double> restart(String url, boolean plugin, long rows)
            throws IOException, InterruptedException {
        return NewJvm.run(List.of(
                        "-Xmx2g",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Restart.class.getName(),
                        url,
                        Boolean.toString(plugin),
                        Long.toString(rows)))
                .lines()
                .filter(line -> line.startsWith(Restart.PREFIX))
                .map(line -> line.substring(Restart.PREFIX.length()))
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(figure -> Step.valueOf(figure[0]), figure -> Double.valueOf(figure[1])));
    }
}
