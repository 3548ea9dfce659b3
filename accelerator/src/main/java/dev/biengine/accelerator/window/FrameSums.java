package dev.biengine.accelerator.window;

import dev.biengine.accelerator.estimate.FloatErrors;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.FloatSigns;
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

/** SUM over frames: of exact numbers from running totals, and of floats, whose totals would lose digits, from a tree. */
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
        if (type.kind() == Kind.DOUBLE && domain.codec() instanceof Codec.FloatBits) {
            return ofFloats();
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
        Expression values = new ArrayColumn(summed);
        long[] sums = floatSums(values);
        if (FloatArithmetic.hasBothSigns(summed.domain())) {
            long[] sizes = floatSums(FloatSigns.absolute(values));
            for (int position = 0; position < sums.length; position++) {
                double error = FloatErrors.ROUNDING * FloatBits.decode(sizes[position]);
                if (!FloatErrors.keepsTwelveDigits(FloatBits.decode(sums[position]), error)) {
                    return null;
                }
            }
        }
        return Column.of(type, Codec.FLOAT_BITS, sums, frames.withoutValue(summed));
    }

    private long[] floatSums(Expression floats) {
        long zero = FloatBits.encode(0);
        SegmentTree sums = new SegmentTree(
                rows.orElse(floats, zero),
                zero,
                (left, right) -> FloatBits.encode(FloatBits.decode(left) + FloatBits.decode(right)));
        return frames.each(sums::combine);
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
