package dev.biengine.accelerator.aggregate;

import static dev.biengine.accelerator.estimate.FloatErrors.ROUNDING;

import dev.biengine.accelerator.estimate.Estimate;
import dev.biengine.accelerator.estimate.FloatErrors;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.FloatArithmetic;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sums finite floats exactly, so that the order of rows does not matter.
 *
 * <p>For a DECFLOAT result, all but {@link ShortDecimals} differ from their printed forms in the last digit; for a
 * DOUBLE result, the host rounds after each row. Either shows if large terms cancel, and such a sum is left to the host.
 */
final class FloatSum implements Accumulator {
    /** No sum of values below this can overflow. */
    private static final double MAX_MAGNITUDE = 1e290;

    private static final int ESTIMATE_ULPS = 4;

    private final long slack;
    private final Expression summed;
    /** An estimate's errors, if they can be large beside its values. */
    private final @Nullable Expression looseErrors;

    /** Otherwise, the part of a value that its error can be. */
    private final double relativeError;

    private final boolean mayCancel;
    private final ValueType type;
    private final ExactSums sums = new ExactSums();
    private long[] shortSums = new long[0];

    /** If they may cancel, the sum of the values' errors. Those of repeated values and of constants all have one sign. */
    private double[] errorBounds = new double[0];

    /**
     * @param estimate if the values are its own, so that one that is a few roundings from a short decimal counts as that
     *
     */
    FloatSum(Expression summed, @Nullable Estimate estimate, ValueType type) {
        slack = estimate == null ? 0 : ESTIMATE_ULPS;
        this.summed = summed;
        looseErrors = estimate == null || estimate.tight() ? null : estimate.error();
        relativeError = estimate == null ? ROUNDING : ESTIMATE_ULPS * ROUNDING * estimate.magnification();

        this.type = type;
        mayCancel = looseErrors != null || FloatArithmetic.hasBothSigns(summed.domain());
    }

    @Override
    public void resize(int capacity) {
        sums.resize(capacity);
        shortSums = Arrays.copyOf(shortSums, capacity);
        errorBounds = Arrays.copyOf(errorBounds, mayCancel ? capacity : 0);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        int count = frame.count();
        if (type.kind() == Kind.DECFLOAT && ShortDecimals.mayInclude(values, count)) {
            for (int i = 0; i < count; i++) {
                if (nulls == null || !nulls[i]) {
                    addDecimal(groups[i], FloatBits.decode(values[i]));
                }
            }
        } else {
            for (int i = 0; i < count; i++) {
                if (nulls == null || !nulls[i]) {
                    double value = FloatBits.decode(values[i]);
                    addFloat(groups[i], value);
                    noteError(groups[i], value);
                }
            }
        }
        if (looseErrors != null) {
            addLooseErrors(vector, frame.get(looseErrors).values(), frame.count(), groups);
        }
    }

    private void addLooseErrors(Vector values, long[] bounds, int count, int[] groups) {
        for (int i = 0; i < count; i++) {
            if (!values.isNull(i)) {
                errorBounds[groups[i]] += FloatBits.decode(bounds[i]);
            }
        }
    }

    /** Adds zero on the other side and does not branch, since whether a product is short is unpredictable. */
    private void addDecimal(int group, double value) {
        double units = ShortDecimals.nearestUnits(value);
        long isShort = ShortDecimals.isShort(value, units, slack);
        addShort(group, (long) units & isShort);
        double rest = Double.longBitsToDouble(Double.doubleToRawLongBits(value) & ~isShort);
        addFloat(group, rest);
        // A stored short decimal is exact, but an estimate may only look like one.
        noteError(group, slack == 0 ? rest : value);
    }

    private void noteError(int group, double inexact) {
        if (mayCancel && looseErrors == null) {
            errorBounds[group] += relativeError * Math.abs(inexact);
        }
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
        sums.add(group, value);
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        FloatSum that = (FloatSum) other;
        for (int i = 0; i < groups.length; i++) {
            addShort(groups[i], that.shortSums[i]);
            sums.add(groups[i], that.sums, i);
            if (mayCancel) {
                errorBounds[groups[i]] += that.errorBounds[i];
            }
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        if (mayCancel && !IntStream.range(0, groupCount).allMatch(this::hasTwelveDigits)) {
            throw new NeedsHost();
        }
        if (type.kind() != Kind.DECFLOAT || IntStream.range(0, groupCount).allMatch(this::fitsInDouble)) {
            long[] bits = new long[groupCount];
            Arrays.setAll(bits, group -> FloatBits.encode(total(group)));
            return Column.of(type, Codec.FLOAT_BITS, bits, null);
        }
        return resources.encode(
                type,
                groupCount,
                group -> fitsInDouble(group)
                        ? type.fromDouble(total(group))
                        : type.fromDecimal(BigDecimal.valueOf(shortSums[group], ShortDecimals.SCALE)));
    }

    private boolean fitsInDouble(int group) {
        return ShortDecimals.fitsInDouble(shortSums[group], rest(group));
    }

    private double total(int group) {
        return ShortDecimals.total(shortSums[group], rest(group));
    }

    /** The sum of all but the short decimals. */
    private double rest(int group) {
        return sums.get(group);
    }

    private boolean hasTwelveDigits(int group) {
        return FloatErrors.keepsTwelveDigits(total(group), errorBounds[group]);
    }
}
