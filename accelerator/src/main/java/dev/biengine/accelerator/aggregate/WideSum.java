package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums any scaled numbers, in 128 bits. */
final class WideSum implements Accumulator {
    private final Expression summed;

    /** A sum is {@code low + carries * 2^64}, where {@code low} is signed. */
    private long[] low = new long[0];

    private long[] carries = new long[0];

    WideSum(Expression summed) {
        this.summed = summed;
    }

    @Override
    public void resize(int capacity) {
        low = Arrays.copyOf(low, capacity);
        carries = Arrays.copyOf(carries, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        long[] values = vector.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!vector.isNull(i)) {
                addTo(groups[i], values[i]);
            }
        }
    }

    @Override
    public void addToOneGroup(Frame frame, int[] groups) {
        Vector vector = frame.get(summed);
        if (vector.nulls() != null) {
            add(frame, groups);
            return;
        }
        // The halves of a batch's longs add up without overflow.
        long[] values = vector.values();
        long upper = 0;
        long lower = 0;
        for (int i = 0, count = frame.count(); i < count; i++) {
            upper += values[i] >> Integer.SIZE;
            lower += Integer.toUnsignedLong((int) values[i]);
        }
        long shifted = upper << Integer.SIZE;
        carries[groups[0]] += (upper >> Integer.SIZE) + (shifted >>> 63);
        addTo(groups[0], shifted);
        addTo(groups[0], lower);
    }

    private void addTo(int group, long value) {
        long before = low[group];
        long after = before + value;
        low[group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            carries[group] += Long.signum(value);
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        WideSum that = (WideSum) other;
        for (int i = 0; i < groups.length; i++) {
            addTo(groups[i], that.low[i]);
            carries[groups[i]] += that.carries[i];
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        Domain domain = summed.domain();
        if (Arrays.stream(carries, 0, groupCount).allMatch(carry -> carry == 0)) {
            return Column.of(domain.type(), domain.codec(), Arrays.copyOf(low, groupCount), null);
        }
        if (domain.type().kind() == Kind.INTEGER) {
            throw DeclinedException.dataError("an overflow in SUM");
        }
        return resources.encode(domain.type(), groupCount, group -> {
            BigInteger units =
                    BigInteger.valueOf(carries[group]).shiftLeft(Long.SIZE).add(BigInteger.valueOf(low[group]));
            return domain.type().fromDecimal(new BigDecimal(units, domain.scale()));
        });
    }
}
