package dev.biengine.benchmarks;

import dev.biengine.benchmarks.Measurement.Verdict;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Coverage;
import dev.biengine.tools.Figures;
import dev.biengine.tools.TextTable;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The figures of a whole run.
 *
 * @param memory what each column took in the cache at the end
 */
record Report(List<Measurement> measurements, TextTable memory) {
    /** A longer workload lists only the queries that did worst against DuckDB. */
    private static final int LISTED_IN_FULL = 100;

    private static final int WORST_LISTED = 15;

    long count(Verdict verdict) {
        return measurements.stream().filter(each -> each.verdict() == verdict).count();
    }

    List<Measurement> faults() {
        return measurements.stream().filter(Measurement::isFault).toList();
    }

    /** Over the queries that H2 can run. */
    Coverage coverage() {
        Coverage coverage = new Coverage();
        runnable()
                .forEach(each -> coverage.add(
                        each.query().name(),
                        each.acceleration().orElse(new Acceleration(Acceleration.DISABLED, List.of()))));
        return coverage;
    }

    void print(PrintWriter out) {
        TextTable table = new TextTable(List.of(
                "Query", "Plain H2", "BI Engine", "First run", "DuckDB", "vs H2", "vs DuckDB", "Mode", "Answer"));
        Stream<Measurement> listed = runnable();
        if (measurements.size() > LISTED_IN_FULL) {
            out.println("The " + WORST_LISTED + " queries that did worst against DuckDB, and the mean of all:");
            listed = listed.sorted(Comparator.comparingDouble(each -> each.duckDb() / each.accelerated()))
                    .limit(WORST_LISTED);
        }
        listed.forEach(each -> table.addRow(row(
                each.query().name(),
                figure -> figure.applyAsDouble(each),
                each.acceleration().map(Acceleration::mode).orElse(""),
                each.verdict().toString())));
        table.addRow(
                row("Geometric mean", figure -> Figures.geometricMean(runnable().mapToDouble(figure)), "", ""));
        out.println(table);
        out.println();
        out.println("H2 can run " + runnable().count() + " of " + measurements.size() + " queries; "
                + count(Verdict.DIFFERENT) + " differ. Answers: "
                + runnable().collect(Collectors.groupingBy(Measurement::verdict, TreeMap::new, Collectors.counting())));
        out.println(coverage());
        printDetails(out, faults());
        printDetails(
                out,
                measurements.stream()
                        .filter(each -> each.verdict() == Verdict.REFUSED)
                        .toList());
        out.flush();
    }

    private static List<String> row(
            String name, ToDoubleFunction<ToDoubleFunction<Measurement>> figures, String mode, String answer) {
        return List.of(
                name,
                Figures.millis(figures.applyAsDouble(Measurement::plain)),
                Figures.millis(figures.applyAsDouble(Measurement::accelerated)),
                Figures.millis(figures.applyAsDouble(Measurement::first)),
                Figures.millis(figures.applyAsDouble(Measurement::duckDb)),
                Figures.ratio(figures.applyAsDouble(each -> each.plain() / each.accelerated())),
                Figures.ratio(figures.applyAsDouble(each -> each.duckDb() / each.accelerated())),
                mode,
                answer);
    }

    private static void printDetails(PrintWriter out, List<Measurement> some) {
        some.stream()
                .limit(WORST_LISTED)
                .forEach(each -> out.printf("%s %s: %.400s%n", each.query().name(), each.verdict(), each.detail()));
        if (some.size() > WORST_LISTED) {
            out.println("... and " + (some.size() - WORST_LISTED) + " more");
        }
    }

    private Stream<Measurement> runnable() {
        return measurements.stream().filter(each -> each.verdict() != Verdict.REFUSED);
    }
}
