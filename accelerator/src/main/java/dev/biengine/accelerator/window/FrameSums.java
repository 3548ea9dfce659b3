package dev.biengine.accelerator.window;

import dev.biengine.accelerator.aggregate.FloatTotals;
import dev.biengine.accelerator.aggregate.NeedsHost;
import dev.biengine.accelerator.estimate.FloatErrors;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.MixedScales;
import dev.biengine.accelerator.expression.Tags;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** SUM over frames: from running totals, which are exact. */
final class FrameSums {
    private static final int BYTES_PER_DECIMAL = 200;

    private final ValueType type;
    private final Column summed;
    private final SortedRows rows;
    private final Frames frames;

    FrameSums(ValueType type, Column summed, SortedRows rows, Frames frames) {
        this.type = type;
        this.summed = summed;
        this.rows = rows;
        this.frames = frames;
    }

    /** Null if only the host can add these values. */
    @Nullable
    Column compute() {
        Domain domain = summed.domain();
        boolean scaled = domain.isScaled() || domain.codec() instanceof Codec.MixedScale;
        if (scaled && domain.sumFitsInLong(rows.size())) {
            return ofLongs();
        }
        if (type.kind() == Kind.DOUBLE) {
            return domain.codec() instanceof Codec.FloatBits
                            && !rows.resources().exactSums()
                    ? ofFloats()
                    : null;
        }
        try {
            return type.kind() == Kind.DECIMAL || type.kind() == Kind.DECFLOAT ? ofDecimals() : null;
        } catch (ArithmeticException notFinite) {
            return null;
        }
    }

    private Column ofLongs() {
        Expression values = new ArrayColumn(summed);
        long[] sums = frames.totals(rows.orElse(Tags.numberOf(values), 0));
        Column numbers = Column.of(type, new Codec.Scaled(summed.domain().scale()), sums, frames.withoutValue(summed));
        if (summed.domain().isScaled()) {
            return numbers;
        }
        Expression scale = new ArrayColumn(Column.ofNumbers(largest(rows.orElse(MixedScales.scaleOf(values), 0))));
        return Materializer.column(rows.scan(), MixedScales.join(type, new ArrayColumn(numbers), scale));
    }

    /** Null if so much cancels that the host's order of additions would show. */
    private @Nullable Column ofFloats() {
        int size = rows.size();
        rows.resources().memory().reserve((2L * FloatTotals.BYTES_PER_SUM + Double.BYTES) * size);
        FloatTotals before = new FloatTotals(type, rows.resources().memory());
        FloatTotals sums = new FloatTotals(type, rows.resources().memory());
        before.resize(size + 1);
        sums.resize(size);
        double[] errorsBefore = new double[size + 1];
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        try {
            for (int position = 0; position < size; position++) {
                rows.checkCancelled(position);
                before.add(position + 1, before, position, 1);
                double inexact = summed.isNull(position)
                        ? 0
                        : before.add(position + 1, FloatBits.decode(summed.values()[position]), 0);
                errorsBefore[position + 1] = errorsBefore[position] + FloatErrors.ROUNDING * Math.abs(inexact);
            }
            boolean mayCancel = FloatArithmetic.hasBothSigns(summed.domain());
            for (int position = 0; position < size; position++) {
                rows.checkCancelled(position);
                double error = 0;
                for (int i = 0, count = frames.ranges(position, bounds); i < count; i += 2) {
                    sums.add(position, before, bounds[i + 1], 1);
                    sums.add(position, before, bounds[i], -1);
                    error += errorsBefore[bounds[i + 1]] * (1 + 0x1p-30) - errorsBefore[bounds[i]];
                }
                if (mayCancel && !FloatErrors.keepsTwelveDigits(sums.approximately(position), error)) {
                    return null;
                }
            }
        } catch (NeedsHost notFinite) {
            return null;
        }
        return sums.finish(size, frames.withoutValue(summed), rows.resources());
    }

    /** A sum has the largest scale among its terms. */
    private Column ofDecimals() {
        rows.resources().memory().reserve((long) BYTES_PER_DECIMAL * rows.size());
        BigDecimal[] before = new BigDecimal[rows.size() + 1];
        long[] ownScales = new long[rows.size()];
        before[0] = BigDecimal.ZERO;
        for (int position = 0; position < rows.size(); position++) {
            rows.checkCancelled(position);
            Object value = summed.value(position);
            BigDecimal term =
                    value == null ? BigDecimal.ZERO : summed.domain().type().toDecimal(value);
            before[position + 1] = before[position].add(term);
            ownScales[position] = term.scale();
        }
        long[] scales = largest(ownScales);
        boolean[] empty = frames.withoutValue(summed);
        int[] bounds = new int[2 * Frames.MAX_RANGES];
        return rows.resources().encode(type, rows.size(), position -> {
            BigDecimal sum = BigDecimal.ZERO;
            for (int i = 0, count = frames.ranges(position, bounds); i < count; i += 2) {
                sum = sum.add(before[bounds[i + 1]].subtract(before[bounds[i]]));
            }
            return empty[position]
                    ? null
                    : type.fromDecimal(sum.setScale((int) scales[position], RoundingMode.UNNECESSARY));
        });
    }

    private long[] largest(long[] scales) {
        return frames.each(new SegmentTree(scales, 0, Math::max)::combine);
    }
}
