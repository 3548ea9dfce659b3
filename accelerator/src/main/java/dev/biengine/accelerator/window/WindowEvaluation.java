package dev.biengine.accelerator.window;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Computes the functions of one window. */
public final class WindowEvaluation {
    /** For running totals, trees and lists of positions, beside what the kernels that need more reserve themselves. */
    private static final int WORKING_BYTES_PER_ROW = 56;

    private final Window window;
    private final Host host;
    private final SortedRows rows;
    private final Map<Window.Frame, Frames> frames = new HashMap<>();

    private WindowEvaluation(Flow stored, Window window, Host host) {
        this.window = window;
        this.host = host;
        rows = new SortedRows(stored, window);
    }

    /**
     * The input's rows, with one more column for each function. Those past the limit may be missing.
     *
     * @param passed the input's fields that the caller will read
     * @param ordered whether the rows must keep their order
     */
    public static Flow run(
            Flow input,
            Window window,
            TopRanks.@Nullable Limit limit,
            ImmutableBitSet passed,
            boolean ordered,
            Host host) {
        if (PartitionTotals.appliesTo(window)) {
            return PartitionTotals.run(input, window);
        }
        Flow stored = (limit == null ? input : TopRanks.narrow(input, window, limit)).stored();
        WindowEvaluation evaluation = new WindowEvaluation(stored, window, host);
        SortedRows rows = evaluation.rows;
        List<Column> results = window.calls().stream().map(evaluation::compute).toList();
        boolean staysSorted = !ordered
                && passed.asList().stream()
                                .filter(field -> !rows.hasGathered(field))
                                .count()
                        <= results.size();
        List<Expression> columns = new ArrayList<>(stored.columns());
        if (staysSorted) {
            passed.forEachInt(field -> columns.set(field, new ArrayColumn(rows.column(field))));
        }
        results.forEach(result -> columns.add(new ArrayColumn(staysSorted ? result : rows.unsort(result))));
        return new Flow(stored.rows(), columns);
    }

    /** Whether a DECFLOAT sum is a grouping's, and not one with all of the host's digits. */
    public static boolean roundsSumOf(Domain summed, Window window) {
        return PartitionTotals.appliesTo(window) && summed.codec() instanceof Codec.FloatBits;
    }

    private Column compute(Window.Call call) {
        rows.resources().statement().checkCancelled();
        QueryMemory memory = rows.resources().memory();
        memory.reserve((long) (WORKING_BYTES_PER_ROW + Long.BYTES) * rows.size());
        Column result = evaluate(call);
        memory.release((long) WORKING_BYTES_PER_ROW * rows.size());
        return result;
    }

    private Column evaluate(Window.Call call) {
        return switch (call.function()) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE -> Rankings.compute(call, rows);
            case LEAD, LAG ->
                new Navigation(call, rows, 0)
                        .shifted(
                                call.function() == Window.Function.LEAD,
                                rows.column(call.arguments().get(2)),
                                call.type());
            case NTH_FROM_FIRST, NTH_FROM_LAST ->
                new Navigation(call, rows, 1).inFrame(frames(call), call.function() == Window.Function.NTH_FROM_LAST);
            case AGGREGATE ->
                new FrameAggregates(
                                Objects.requireNonNull(call.aggregate()),
                                call.arguments().stream().map(rows::column).toList(),
                                rows,
                                frames(call))
                        .compute();
        };
    }

    private Frames frames(Window.Call call) {
        return frames.computeIfAbsent(call.frame(), frame -> new Frames(rows, window, frame, host));
    }
}
