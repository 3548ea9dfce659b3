package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Numbered sums of finite floats that depend on nothing but their terms. For a DECFLOAT result, {@link ShortDecimals} are
 * added as the decimals that they print as, so that a sum of nothing else is exact. A sum of few digits keeps them all, and any other is the nearest double.
 */
public final class FloatTotals {
    public static final int BYTES_PER_SUM = 4 * Long.BYTES;

    /** No sum of values below this can overflow. */
    private static final double MAX_MAGNITUDE = 1e290;

    /** A sum with more digits after the point is not one of short decimals. */
    private static final int MAX_EXACT_SCALE = PowersOfTen.MAX_EXPONENT;

    /** Fewer than {@link #unrounded} keeps. */
    private static final int MAX_EXACT_DIGITS = 30;

    private final ValueType type;
    private final boolean decimal;
    private final ExactSums rests;
    private long[] shortSums = new long[0];

    public FloatTotals(ValueType type, QueryMemory memory) {
        rests = new ExactSums(memory);
        this.type = type;
        decimal = type.kind() == Kind.DECFLOAT;
    }

    /** What {@link #finish} gives for a sum of {@link #unrounded} parts. */
    static Object rounded(ValueType type, Object sumOfParts) {
        BigDecimal sum = type.toDecimal(sumOfParts);
        return sum.scale() <= MAX_EXACT_SCALE && sum.precision() - Math.min(0, sum.scale()) <= MAX_EXACT_DIGITS
                ? sumOfParts
                : type.fromDouble(sum.doubleValue());
    }

    public void resize(int capacity) {
        rests.resize(capacity);
        shortSums = Arrays.copyOf(shortSums, capacity);
    }

    /** Returns the part of the value that is no short decimal: all of it, or zero. {@code slack} is as for those. */
    public double add(int sum, double value, long slack) {
        double units = ShortDecimals.nearestUnits(value);
        if (decimal && ShortDecimals.isShort(value, units, slack)) {
            addShort(sum, (long) units);
            return 0;
        }
        if (!(Math.abs(value) < MAX_MAGNITUDE)) {
            throw new NeedsHost();
        }
        rests.add(sum, value);
        return value;
    }

    /** Adds one of another instance's sums, or of this one's, times 1 or -1. */
    public void add(int sum, FloatTotals other, int theirs, int sign) {
        addShort(sum, sign * other.shortSums[theirs]);
        rests.add(sum, other.rests, theirs, sign);
    }

    /** Near enough to judge its error by. */
    public double approximately(int sum) {
        return shortSums[sum] / ShortDecimals.UNITS_PER_ONE + rests.get(sum);
    }

    /** The first sums. Nothing may be added after this. */
    public Column finish(int count, boolean @Nullable [] nulls, Resources resources) {
        long[] bits = new long[count];
        BitSet tooLong = new BitSet();
        for (int sum = 0; sum < count; sum++) {
            double units = (double) shortSums[sum];
            double quotient = units / ShortDecimals.UNITS_PER_ONE;
            if (rests.get(sum) == 0) {
                tooLong.set(sum, Math.abs(units) >= Values.SHORT_DECIMAL_LIMIT);
                bits[sum] = FloatBits.encode(quotient);
            } else if (decimal && rests.mayEndWithin(sum, MAX_EXACT_SCALE)) {
                tooLong.set(sum);
            } else {
                rests.add(sum, quotient);
                rests.add(sum, Math.fma(-quotient, ShortDecimals.UNITS_PER_ONE, units) / ShortDecimals.UNITS_PER_ONE);
                bits[sum] = FloatBits.encode(rests.get(sum));
            }
        }
        Column doubles = Column.of(type, Codec.FLOAT_BITS, bits, nulls);
        return tooLong.isEmpty()
                ? doubles
                : resources.encode(
                        type, count, sum -> tooLong.get(sum) ? rounded(type, unrounded(sum)) : doubles.value(sum));
    }

    /** The first sums with twice a double's digits, so that they can be added up in turn. */
    Column unrounded(int count, Resources resources) {
        return resources.encode(type, count, this::unrounded);
    }

    private Object unrounded(int sum) {
        return type.fromDecimal(BigDecimal.valueOf(shortSums[sum], ShortDecimals.SCALE)
                .add(rests.exactly(sum), MathContext.DECIMAL128));
    }

    private void addShort(int sum, long units) {
        long total = shortSums[sum] + units;
        if (((shortSums[sum] ^ total) & (units ^ total)) < 0) {
            throw new NeedsHost();
        }
        shortSums[sum] = total;
    }
}
