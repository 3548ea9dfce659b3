package dev.biengine.accelerator.aggregate;

import static dev.biengine.accelerator.aggregate.FloatErrors.ROUNDING;
import static dev.biengine.accelerator.aggregate.FloatErrors.TOLERANCE;

import dev.biengine.accelerator.expression.Estimated;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Sums finite floats, keeping each addition's rounding error so that the order of rows hardly matters.
 *
 * <p>For a DECFLOAT result the host adds the values' printed forms. Short decimals, such as 0.1, are then added exactly,
 * apart from the rest. The rest differ from their printed forms in the last digit, which shows if large terms cancel; such
 * a sum is left to the host.
 */
final class FloatSum implements Accumulator {
    /** No sum of values below this can overflow. */
    private static final double MAX_MAGNITUDE = 1e290;

    private static final int SHORT_SCALE = 6;
    private static final double SHORT_UNITS = 1e6;
    private static final long SHORT_LIMIT_BITS = Double.doubleToRawLongBits((double) Values.SHORT_DECIMAL_LIMIT);

    private static final int ESTIMATE_ULPS = 4;

    private final long slack;
    private final Expression summed;
    private final Expression terms;
    private final boolean mayCancel;
    private final ValueType type;
    private double[] sums = new double[0];
    private double[] errors = new double[0];
    private long[] shortSums = new long[0];

    /** If they may cancel, the sum of the terms' squares, or for an estimate's own terms of their absolute values. */
    private double[] sizes = new double[0];

    /**
     * @param estimates whether a value that is a few roundings from a short decimal counts as that
     * @param terms as {@link Estimated#terms}, or else {@code summed}
     */
    FloatSum(Expression summed, Expression terms, ValueType type, boolean estimates) {
        slack = estimates ? ESTIMATE_ULPS : 0;
        this.summed = summed;
        this.terms = terms;
        this.type = type;
        mayCancel = type.kind() == Kind.DECFLOAT && (terms != summed || FloatArithmetic.hasBothSigns(summed.domain()));
    }

    @Override
    public void resize(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
        errors = Arrays.copyOf(errors, capacity);
        shortSums = Arrays.copyOf(shortSums, capacity);
        sizes = Arrays.copyOf(sizes, mayCancel ? capacity : 0);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        long[] values = vector.values();
        boolean decimal = type.kind() == Kind.DECFLOAT;
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!vector.isNull(i)) {
                double value = FloatBits.decode(values[i]);
                if (decimal) {
                    addDecimal(groups[i], value);
                } else {
                    addFloat(groups[i], value);
                }
            }
        }
        if (mayCancel) {
            addSizes(frame, groups);
        }
    }

    /** The errors of stored values add up as a random walk does. That of a constant in an estimate is the same in every row. */
    private void addSizes(Frame frame, int[] groups) {
        Vector vector = frame.get(terms);
        long[] values = vector.values();
        boolean squared = terms == summed;
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!vector.isNull(i)) {
                double term = FloatBits.decode(values[i]);
                sizes[groups[i]] += squared ? term * term : Math.abs(term);
            }
        }
    }

    /** Adds zero on the other side and does not branch, since whether a product is short is unpredictable. */
    private void addDecimal(int group, double value) {
        double units = Math.rint(value * SHORT_UNITS);
        long bits = Double.doubleToRawLongBits(value);
        long distance =
                Double.doubleToRawLongBits(Math.abs(value)) - Double.doubleToRawLongBits(Math.abs(units / SHORT_UNITS));
        // Compared as bits, since NaN would be cast to 0.
        long excess = Double.doubleToRawLongBits(Math.abs(units)) - SHORT_LIMIT_BITS;
        long isShort = ((distance - slack - 1) & ~(distance + slack) & excess) >> 63;
        addShort(group, (long) units & isShort);
        addFloat(group, Double.longBitsToDouble(bits & ~isShort));
    }

    private void addShort(int group, long units) {
        long sum = shortSums[group] + units;
        if (((shortSums[group] ^ sum) & (units ^ sum)) < 0) {
            throw new NeedsHost();
        }
        shortSums[group] = sum;
    }

    private void addFloat(int group, double value) {
        if (!(Math.abs(value) < MAX_MAGNITUDE)) {
            throw new NeedsHost();
        }
        double before = sums[group];
        double after = before + value;
        double added = after - before;
        errors[group] += (before - (after - added)) + (value - added);
        sums[group] = after;
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        FloatSum that = (FloatSum) other;
        for (int i = 0; i < groups.length; i++) {
            addShort(groups[i], that.shortSums[i]);
            addFloat(groups[i], that.sums[i]);
            errors[groups[i]] += that.errors[i];
            if (mayCancel) {
                sizes[groups[i]] += that.sizes[i];
            }
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        if (type.kind() != Kind.DECFLOAT) {
            long[] bits = new long[groupCount];
            Arrays.setAll(bits, group -> FloatBits.encode(sums[group] + errors[group]));
            return Column.of(type, Codec.FLOAT_BITS, bits, null);
        }
        if (mayCancel && !IntStream.range(0, groupCount).allMatch(this::hasTwelveDigits)) {
            throw new NeedsHost();
        }
        return resources.encode(
                type,
                groupCount,
                group -> type.fromDecimal(BigDecimal.valueOf(shortSums[group], SHORT_SCALE)
                        .add(BigDecimal.valueOf(sums[group] + errors[group]))));
    }

    private boolean hasTwelveDigits(int group) {
        double error = ROUNDING * (terms == summed ? Math.sqrt(sizes[group]) : sizes[group]);
        return error <= TOLERANCE * Math.max(1, Math.abs(shortSums[group] / SHORT_UNITS + sums[group]));
    }

    /** A value is infinite, NaN or too large, or too many digits cancel, so the host must do the summing. */
    static final class NeedsHost extends RuntimeException {
        NeedsHost() {
            super(null, null, false, false);
        }
    }
}
