package dev.biengine.accelerator.window;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aggregates over frames: COUNT and SUM from running totals, MIN and MAX from a segment tree, others by the host. */
final class FrameAggregates {
    private static final double LONG_SUM_LIMIT = 0x1p62;

    /** Computes a frame from its ranges. */
    @FunctionalInterface
    private interface OverRanges {
        long apply(int[] bounds, int count);
    }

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
        Column result = function.distinct()
                ? null
                : switch (function.kind()) {
                    case COUNT -> Column.of(function.type(), Codec.WHOLE, counts(), null);
                    case SUM -> sum(arguments.get(0));
                    case MIN -> extreme(arguments.get(0), false);
                    case MAX -> extreme(arguments.get(0), true);
                    default -> null;
                };
        return result != null ? result : new HostFrames(function, arguments, rows, frames).compute();
    }

    private long[] counts() {
        long[] ones = new long[rows.size()];
        Arrays.setAll(ones, position -> !arguments.isEmpty() && arguments.get(0).isNull(position) ? 0 : 1);
        return totals(ones);
    }

    private @Nullable Column sum(Column summed) {
        Domain domain = summed.domain();
        boolean exact = domain.isScaled() || domain.codec() instanceof Codec.MixedScale;
        if (!exact || domain.magnitude() * rows.size() >= LONG_SUM_LIMIT) {
            return null;
        }
        Expression values = new ArrayColumn(summed);
        long[] sums = totals(orElse(MixedScales.numberOf(values), 0));
        boolean[] empty = emptyFrames();
        Column numbers = Column.of(function.type(), new Codec.Scaled(domain.scale()), sums, empty);
        if (domain.isScaled()) {
            return numbers;
        }
        SegmentTree scales = new SegmentTree(orElse(MixedScales.scaleOf(values), 0), 0, Math::max);
        Expression scale = new ArrayColumn(Column.ofNumbers(each(scales::combine)));
        return Materializer.column(scan(), MixedScales.join(function.type(), new ArrayColumn(numbers), scale));
    }

    /** Finds the position of the first best value, so that the result has that row's form. */
    private Column extreme(Column compared, boolean largest) {
        long[] order = orElse(Canonical.forOrder(compared), 0);
        long flip = largest ? -1 : 0;
        long[] positions = new long[rows.size()];
        Arrays.setAll(positions, position -> compared.isNull(position) ? Column.NO_ROW : position);
        SegmentTree best = new SegmentTree(
                positions,
                Column.NO_ROW,
                (first, second) -> first == Column.NO_ROW
                                || (second != Column.NO_ROW
                                        && (order[(int) second] ^ flip) < (order[(int) first] ^ flip))
                        ? second
                        : first);
        return compared.take(Arrays.stream(each(best::combine))
                .mapToInt(position -> (int) position)
                .toArray());
    }

    private boolean[] emptyFrames() {
        long[] counts = counts();
        boolean[] empty = new boolean[counts.length];
        for (int position = 0; position < counts.length; position++) {
            empty[position] = counts[position] == 0;
        }
        return empty;
    }

    private long[] totals(long[] values) {
        long[] before = new long[values.length + 1];
        for (int position = 0; position < values.length; position++) {
            before[position + 1] = before[position] + values[position];
        }
        return each((bounds, count) -> {
            long total = 0;
            for (int i = 0; i < count; i += 2) {
                total += before[bounds[i + 1]] - before[bounds[i]];
            }
            return total;
        });
    }

    private long[] each(OverRanges aggregate) {
        rows.resources().statement().checkCancelled();
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        long[] results = new long[rows.size()];
        Arrays.setAll(results, position -> aggregate.apply(bounds, frames.ranges(position, bounds)));
        return results;
    }

    private long[] orElse(Expression value, long whenNull) {
        Constant filler = Constant.of(value.domain().type(), value.domain().codec(), whenNull);
        return Materializer.column(scan(), Choice.coalesce(value, filler)).values();
    }

    private Pipeline scan() {
        return Pipeline.over(rows.size(), rows.resources());
    }
}
