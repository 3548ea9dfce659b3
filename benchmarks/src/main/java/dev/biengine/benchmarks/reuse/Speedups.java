package dev.biengine.benchmarks.reuse;

import com.google.common.math.Quantiles;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Figures;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Reuse;
import dev.biengine.tools.Sql;
import dev.biengine.tools.Stopwatch;
import dev.biengine.tools.TextTable;
import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Times a report from its tables, from a materialized view and from the result cache; and one that scans nothing. */
record Speedups(Connection h2, Connection duckDb, int runs, int sales) {
    private static final String STAR =
            "FROM sale JOIN store ON store.id = sale.store JOIN product ON product.id = sale.product";
    private static final String VIEW = "SELECT region, category, DATE_TRUNC(MONTH, sold) period, COUNT(*) orders,"
            + " SUM(qty * price) revenue " + STAR + " GROUP BY region, category, period";
    private static final String REPORT =
            "SELECT category, COUNT(*), SUM(qty * price) " + STAR + " WHERE region <> 'region 3' GROUP BY category";

    private static final String BY_CHANNEL = "SELECT SUM(qty * price) FROM sale WHERE channel = '%s'";

    /** The JIT compiler needs many runs of what takes a millisecond. */
    private static final int WARM_UPS_PER_RUN = 50;

    TextTable measure() throws SQLException {
        Stopwatch base = new Stopwatch(h2, REPORT, 0);
        Answer expected = base.run();
        for (int run = 0; run < 2 * runs; run++) {
            base.run();
        }
        expect(base, List.of());

        Sql.execute(h2, "CREATE MATERIALIZED VIEW monthly AS " + VIEW);
        Stopwatch view = new Stopwatch(h2, REPORT, 0);
        for (int run = 0; run < WARM_UPS_PER_RUN * runs; run++) {
            check(expected.equals(view.run()), "The view gave another answer");
        }
        expect(view, List.of("MONTHLY"));

        Stopwatch afterInsert = new Stopwatch(h2, REPORT, 0);
        Answer last = expected;
        for (int run = 0; run < WARM_UPS_PER_RUN * runs; run++) {
            Sql.execute(h2, "INSERT INTO sale VALUES (" + (sales + run) + ", DATE '2025-12-31', 1, 1, 'web', 1, 9.99)");
            last = afterInsert.run();
        }
        expect(afterInsert, List.of("MONTHLY"));
        Sql.execute(h2, "DROP MATERIALIZED VIEW monthly");
        check(last.equals(Answer.of(h2, REPORT)), "The view missed an insert");

        Stopwatch present = new Stopwatch(h2, BY_CHANNEL.formatted("web"), 0);
        Stopwatch absent = new Stopwatch(h2, BY_CHANNEL.formatted("post"), 0);
        for (int run = 0; run < 2 * runs; run++) {
            present.run();
            absent.run();
        }
        expect(present, List.of());
        expect(absent, List.of());

        Sql.execute(h2, "SET BI_QUERY_CACHE TRUE");
        double hit = repeat(h2, REPORT);
        check(Reuse.of(h2, REPORT).cacheHit(), "The result cache missed");

        TextTable table = new TextTable(List.of("Report", "Time", "Against", "Its time", "Faster"));
        table.addRow(row("From a view", view.median(runs), "Its tables", base.median(runs)));
        table.addRow(row("From a view, after an insert", afterInsert.median(runs), "Its tables", base.median(runs)));
        table.addRow(row("From the result cache", hit, "DuckDB's SELECT 1", repeat(duckDb, "SELECT 1")));
        table.addRow(row("On a text that no row has", absent.median(runs), "One that some have", present.median(runs)));
        return table;
    }

    /** The median time of one text, which a stopwatch would vary. */
    private double repeat(Connection connection, String sql) throws SQLException {
        double[] millis = new double[runs];
        try (Statement statement = connection.createStatement()) {
            for (int run = 0; run < 10 * WARM_UPS_PER_RUN * runs; run++) {
                long start = System.nanoTime();
                try (ResultSet result = statement.executeQuery(sql)) {
                    Answer.read(result);
                }
                millis[run % runs] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Quantiles.median().compute(millis);
    }

    private void expect(Stopwatch stopwatch, List<String> views) throws SQLException {
        List<String> texts = stopwatch.texts();
        for (String text : texts.subList(texts.size() - runs, texts.size())) {
            check(Jobs.find(h2, text).filter(Acceleration::isFull).isPresent(), "H2 ran the report");
            check(Reuse.of(h2, text).equals(new Reuse(false, views)), "The report did not read just " + views);
        }
    }

    private static void check(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalStateException(fault);
        }
    }

    private static List<String> row(String what, double millis, String rival, double rivalMillis) {
        return List.of(
                what, Figures.millis(millis), rival, Figures.millis(rivalMillis), Figures.ratio(rivalMillis / millis));
    }
}
