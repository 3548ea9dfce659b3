package dev.biengine.accelerator.window;

import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Picks how an aggregate is computed over frames. All ways but the last, {@link HostFrames}, take logarithmic time for a
 * row, however long its frame is.
 */
final class FrameAggregates {
    private final SortedRows rows;
    private final Frames frames;
    private final AggregateFunction function;
    private final List<Column> arguments;

    FrameAggregates(AggregateFunction function, List<Column> arguments, SortedRows rows, Frames frames) {
        this.function = function;
        this.arguments = arguments;
        this.rows = rows;
        this.frames = frames;
    }

    Column compute() {
        Column result = function.distinct() ? distinctKernel() : kernel();
        if (result != null) {
            return result;
        }
        return function.host().combinesResults() && !frames.onlyGrow()
                ? HostTree.compute(function, arguments.get(0), rows, frames)
                : HostFrames.compute(function, arguments, rows, frames);
    }

    private @Nullable Column kernel() {
        ValueType type = function.type();
        return switch (function.kind()) {
            case COUNT ->
                Column.of(type, Codec.WHOLE, frames.counts(arguments.isEmpty() ? null : arguments.get(0)), null);
            case SUM -> new FrameSums(type, arguments.get(0), rows, frames).compute();
            case MIN -> extreme(arguments.get(0), false);
            case MAX -> extreme(arguments.get(0), true);
            case VAR_POP -> FrameVariances.compute(type, arguments.get(0), 0, rows, frames);
            case VAR_SAMP -> FrameVariances.compute(type, arguments.get(0), 1, rows, frames);
            case CO_MOMENT, CO_MOMENT_TO_NORMALIZE -> FrameCoMoments.compute(function, arguments, rows, frames);
            case PERCENTILE, PERCENTILE_DESCENDING ->
                frames.areWholePartitions() ? null : FramePercentiles.compute(function, arguments, rows, frames);
            default -> null;
        };
    }

    private @Nullable Column distinctKernel() {
        return function.kind() == AggregateFunction.Kind.COUNT && !frames.excludeRows()
                ? Column.of(function.type(), Codec.WHOLE, DistinctCounts.compute(arguments.get(0), rows, frames), null)
                : null;
    }

    /** Finds the position of the best value that the host would meet first, so that the result has that row's form. */
    private Column extreme(Column compared, boolean largest) {
        long[] order = rows.orElse(Canonical.forOrder(compared, rows.scan().resources()), 0);
        long flip = largest ? -1 : 0;
        long[] positions = new long[rows.size()];
        Arrays.setAll(positions, position -> compared.isNull(position) ? Column.NO_ROW : position);
        LongBinaryOperator better = (first, second) -> first == Column.NO_ROW
                        || (second != Column.NO_ROW && (order[(int) second] ^ flip) < (order[(int) first] ^ flip))
                ? second
                : first;
        SegmentTree best = new SegmentTree(
                positions,
                Column.NO_ROW,
                frames.areReadBackwards() ? (first, second) -> better.applyAsLong(second, first) : better);
        return compared.take(Arrays.stream(frames.each(best::combine))
                .mapToInt(position -> (int) position)
                .toArray());
    }
}
