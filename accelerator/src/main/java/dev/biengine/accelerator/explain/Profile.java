package dev.biengine.accelerator.explain;

import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.RowCounter;
import dev.biengine.accelerator.plan.TableInput;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * The rows and the time of each operator in one execution. Rows are computed only when an operator needs them all, so
 * that one's time includes the scans, filters and probes that feed it. Used on the statement's thread.
 */
public final class Profile {
    /** What became of a table's segments. Those that were loaded or streamed were scanned or skipped as well. */
    public record Segments(int scanned, int skipped, int loaded, int streamed) {}

    private record Figures(RowCounter rows, long nanos) {}

    private static final int MIN_CALLS_SHOWN = 1000;
    private static final int MAX_ROWS_PER_CALL_SHOWN = 10;

    private final IdentityHashMap<RelNode, Figures> operators = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, Segments> tables = new IdentityHashMap<>();
    private long nanosOfInputs;
    private long resultRows;
    private long resultNanos;
    private List<String> hostCalls = List.of();

    /** Times an operator apart from its inputs, and counts the rows that it will give. */
    public Flow measure(RelNode node, Supplier<Flow> operator) {
        long nanosOfSiblings = nanosOfInputs;
        nanosOfInputs = 0;
        long start = System.nanoTime();
        Flow flow = operator.get();
        long nanos = System.nanoTime() - start;
        RowCounter rows = new RowCounter(flow.rows());
        operators.put(node, new Figures(rows, nanos - nanosOfInputs));
        nanosOfInputs = nanosOfSiblings + nanos;
        return flow.with(flow.rows().then(rows, 1, 1));
    }

    public void scanned(TableInput table, Segments segments) {
        tables.put(table, segments);
    }

    public void finished(long rows, long nanosInAll) {
        resultRows = rows;
        resultNanos = nanosInAll - nanosOfInputs;
    }

    /** Notes the functions that the host computed for a good part of so many rows. */
    public void calledHost(Map<String, Long> calls, long rows) {
        hostCalls = calls.entrySet().stream()
                .filter(function -> function.getValue() >= Math.max(MIN_CALLS_SHOWN, rows / MAX_ROWS_PER_CALL_SHOWN))
                .map(function -> String.format(
                        Locale.ROOT,
                        "H2 computed for each row: %s [%,d calls]",
                        function.getKey(),
                        function.getValue()))
                .toList();
    }

    List<String> hostCalls() {
        return hostCalls;
    }

    String ofResult() {
        return text(resultRows, resultNanos);
    }

    /** Empty for an operator that ran as a part of the one above it, or not at all. */
    String of(RelNode node) {
        Figures figures = operators.get(node);
        return figures == null ? "" : text(figures.rows().count(), figures.nanos());
    }

    String segmentsOf(TableInput table) {
        Segments segments = tables.get(table);
        return segments == null
                ? ""
                : " [segments: " + segments.scanned() + " scanned, " + segments.skipped() + " skipped, "
                        + segments.loaded() + " loaded"
                        + (segments.streamed() == 0 ? "" : ", " + segments.streamed() + " streamed") + "]";
    }

    private static String text(long rows, long nanos) {
        return String.format(Locale.ROOT, " [%,d %s, %.1f ms]", rows, rows == 1 ? "row" : "rows", nanos / 1e6);
    }
}
