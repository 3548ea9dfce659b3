package dev.biengine.benchmarks.live;

import dev.biengine.benchmarks.Reservations;
import dev.biengine.benchmarks.TemporaryFolder;
import dev.biengine.benchmarks.workload.Star;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Sql;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.load.H2Loader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** How the first load of a file database grows with its rows. */
public record Growth(double scale, double sizeGb) {
    private static final String REPORT =
            "SELECT discount, COUNT(DISTINCT buyer_key), SUM(revenue - cost) FROM order_line GROUP BY discount";
    private static final int LOADS = 3;

    /** At 3, 9 and 30 million rows, for a scale of 1. */
    public TextTable measure() throws IOException, SQLException {
        TextTable table = new TextTable(List.of("Rows", "First report", "Per million rows", "Cached bytes a row"));
        for (int millions : List.of(3, 9, 30)) {
            try (TemporaryFolder folder = TemporaryFolder.create()) {
                table.addRow(measure("jdbc:h2:" + folder.resolve("growth"), millions * scale));
            }
        }
        return table;
    }

    private List<String> measure(String url, double millions) throws SQLException {
        // Closing would otherwise spend time on compacting the file.
        try (Connection h2 = DriverManager.getConnection(url + ";MAX_COMPACT_TIME=0")) {
            H2Loader.load(
                    h2, new Star(millions / 6).tables("order_line"::equals).get(0), count -> {});
            Sql.execute(h2, "CHECKPOINT; SET BI_ENGINE REQUIRED");
            Stopwatch report = new Stopwatch(h2, REPORT, 0);
            for (int load = 0; load < LOADS; load++) {
                Reservations.empty(h2, sizeGb);
                report.run();
            }
            return List.of(
                    millions + " million",
                    Figures.millis(report.median(LOADS)),
                    Figures.millis(report.median(LOADS) / millions),
                    "%.1f".formatted(Reservations.usedBytes(h2) / millions / 1e6));
        }
    }
}
