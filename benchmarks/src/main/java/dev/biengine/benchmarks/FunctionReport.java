package dev.biengine.benchmarks;

import dev.biengine.tools.Figures;
import dev.biengine.tools.TextTable;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The figures of {@code bench functions}. */
record FunctionReport(List<Row> rows) {
    private static final int WORST_LISTED = 10;

    /**
     * What one expression did. Times are in milliseconds, and NaN where an engine did not run.
     *
     * @param callsH2 whether the accelerator called H2's code for each row
     * @param isAccelerated whether every run was FULL_QUERY
     */
    record Row(
            String sql,
            double plain,
            double accelerated,
            double duckDb,
            boolean callsH2,
            boolean isAccelerated,
            List<String> faults) {
        double againstH2() {
            return plain / accelerated;
        }

        double againstDuckDb() {
            return duckDb / accelerated;
        }
    }

    List<String> faults() {
        return rows.stream().flatMap(row -> row.faults().stream()).toList();
    }

    void print(PrintWriter out) {
        TextTable table = new TextTable(List.of("Expression", "Plain H2", "BI Engine", "DuckDB", "vs H2", "vs DuckDB"));
        rows.forEach(row -> table.addRow(List.of(
                row.sql(),
                Figures.millis(row.plain()),
                Figures.millis(row.accelerated()),
                Figures.millis(row.duckDb()),
                Figures.ratio(row.againstH2()),
                Figures.ratio(row.againstDuckDb()))));
        out.println(table);
        printWorst(out, "DuckDB", Row::againstDuckDb);
        printWorst(out, "plain H2", Row::againstH2);
        printList(out, "Calling H2's code for every row", expressions(Row::callsH2));
        printList(out, "Left to H2 in some run", expressions(row -> !row.isAccelerated()));
        printList(out, "Differences and failures", faults());
        out.flush();
    }

    private void printWorst(PrintWriter out, String peer, ToDoubleFunction<Row> ratio) {
        List<Row> timed = rows.stream()
                .filter(row -> Double.isFinite(ratio.applyAsDouble(row)))
                .sorted(Comparator.comparingDouble(ratio))
                .toList();
        out.printf(
                "%nAgainst %s, the geometric mean of %d is %s. The worst:%n",
                peer,
                timed.size(),
                Figures.ratio(Figures.geometricMean(timed.stream().mapToDouble(ratio))));
        timed.stream()
                .limit(WORST_LISTED)
                .forEach(row -> out.printf("  %s  %s%n", Figures.ratio(ratio.applyAsDouble(row)), row.sql()));
    }

    private List<String> expressions(Predicate<Row> test) {
        return rows.stream().filter(test).map(Row::sql).toList();
    }

    private static void printList(PrintWriter out, String title, List<String> items) {
        out.printf("%n%s: %d%n", title, items.size());
        items.forEach(item -> out.printf("  %.400s%n", item.replace('\n', ' ')));
    }
}
