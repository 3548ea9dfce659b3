package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Vector;
import dev.biengine.accelerator.value.WideLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums wide decimals, in 192 bits. */
final class WideDecimalSum implements Accumulator {
    private static final int WORDS = 3;

    private final Expression summed;
    private final ValueType type;

    /** For each group, the sums of the signed high words' halves and of the unsigned low words, with their carries. */
    private long[] sums = new long[0];

    WideDecimalSum(Expression summed, ValueType type) {
        this.summed = ByteValues.of(summed);
        this.type = type;
    }

    @Override
    public void resize(int capacity) {
        sums = Arrays.copyOf(sums, Math.multiplyExact(WORDS, capacity));
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector spans = frame.get(summed);
        byte[] bytes = frame.arena().array();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!spans.isNull(i)) {
                int at = Arena.start(spans.values()[i]);
                long high = WideLayout.high(bytes, at);
                addTo(groups[i], high >> Integer.SIZE, Integer.toUnsignedLong((int) high), WideLayout.low(bytes, at));
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        long[] theirs = ((WideDecimalSum) other).sums;
        for (int i = 0; i < groups.length; i++) {
            addTo(groups[i], theirs[WORDS * i], theirs[WORDS * i + 1], theirs[WORDS * i + 2]);
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        return resources.encode(type, groupCount, group -> {
            BigInteger high = BigInteger.valueOf(sums[WORDS * group])
                    .shiftLeft(Integer.SIZE)
                    .add(BigInteger.valueOf(sums[WORDS * group + 1]));
            long low = sums[WORDS * group + 2];
            BigInteger units = high.add(BigInteger.valueOf(low >>> 63))
                    .shiftLeft(Long.SIZE)
                    .add(BigInteger.valueOf(low));
            return type.fromDecimal(new BigDecimal(units, summed.domain().scale()));
        });
    }

    private void addTo(int group, long top, long middle, long low) {
        int at = WORDS * group;
        sums[at + 2] += low;
        long upper = sums[at + 1] + middle + (Long.compareUnsigned(sums[at + 2], low) < 0 ? 1 : 0);
        sums[at + 1] = Integer.toUnsignedLong((int) upper);
        sums[at] += top + (upper >>> Integer.SIZE);
    }
}
