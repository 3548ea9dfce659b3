package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums decimal quotients that are too long for a long. Each is divided out a run of digits at a time, and the runs are summed apart. */
final class QuotientSum implements Accumulator {
    private final LongDivision division;
    private final int runs;
    private long[] sums = new long[0];
    private long[] rests = new long[0];

    QuotientSum(LongDivision division) {
        this.division = division;
        runs = division.steps().size();
    }

    @Override
    public void resize(int capacity) {
        division.memory().reserve(Long.BYTES * ((long) runs * capacity - sums.length));
        sums = Arrays.copyOf(sums, Math.multiplyExact(runs, capacity));
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector dividends = frame.get(division.dividend());
        Vector divisors = frame.get(division.divisor());
        int count = frame.count();
        rests = rests.length < 2 * count ? new long[2 * frame.capacity()] : rests;
        // A rest and its divisor for each row, with 0 / 1 for NULL.
        long[] pairs = rests;
        for (int i = 0; i < count; i++) {
            boolean isNull = dividends.isNull(i) || divisors.isNull(i);
            pairs[2 * i] = isNull ? 0 : dividends.values()[i];
            pairs[2 * i + 1] = isNull ? 1 : divisors.values()[i];
            if (pairs[2 * i + 1] == 0) {
                throw DeclinedException.dataError("a division by zero");
            }
        }
        for (int run = 0; run < runs; run++) {
            divide(pairs, PowersOfTen.of(division.steps().get(run)), groups, count, run);
        }
        // The host rounds a half towards zero.
        for (int i = 0; i < count; i++) {
            long size = Math.abs(pairs[2 * i]);
            long away = (Math.abs(pairs[2 * i + 1]) - size - size) >> 63;
            sums[groups[i] * runs + runs - 1] += away & ((pairs[2 * i] ^ pairs[2 * i + 1]) >> 63 | 1);
        }
    }

    private void divide(long[] pairs, long shift, int[] groups, int count, int run) {
        long[] totals = sums;
        for (int i = 0; i < count; i++) {
            long shifted = pairs[2 * i] * shift;
            long digits = shifted / pairs[2 * i + 1];
            pairs[2 * i] = shifted - digits * pairs[2 * i + 1];
            totals[groups[i] * runs + run] += digits;
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        long[] theirs = ((QuotientSum) other).sums;
        for (int i = 0; i < groups.length * runs; i++) {
            sums[groups[i / runs] * runs + i % runs] += theirs[i];
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        return resources.encode(division.type(), groupCount, group -> {
            BigInteger units = BigInteger.ZERO;
            for (int run = 0; run < runs; run++) {
                units = units.multiply(BigInteger.TEN.pow(division.steps().get(run)))
                        .add(BigInteger.valueOf(sums[group * runs + run]));
            }
            return division.type()
                    .fromDecimal(new BigDecimal(units, division.type().scale()));
        });
    }
}
