package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.key.KeyTable;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Vector;
import java.util.function.Function;

/** Distinct values from any domain: a hash table of groups and values. */
final class DistinctPairs extends Distinct {
    private final KeyTable pairs;
    private final long[][] batch;
    private final int[] ignoredNumbers;
    private int pending;

    DistinctPairs(Expression value, Function<Expression, Accumulator> downstream, Resources resources) {
        super(value, downstream, resources);
        pairs = KeyTable.hashed(2, resources.memory());
        batch = new long[2][resources.batchRows()];
        ignoredNumbers = new int[resources.batchRows()];
    }

    @Override
    public void resize(int capacity) {}

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(value);
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (!vector.isNull(i)) {
                offer(groups[i], vector.values()[i]);
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        ((DistinctPairs) other).forEachPair((group, distinctValue) -> offer(groups[group], distinctValue));
    }

    @Override
    void forEachPair(PairConsumer consumer) {
        flush();
        long[] groups = pairs.word(0);
        long[] values = pairs.word(1);
        for (int i = 0; i < groups.length; i++) {
            consumer.accept((int) groups[i], values[i]);
        }
    }

    private void offer(int group, long distinctValue) {
        batch[0][pending] = group;
        batch[1][pending++] = distinctValue;
        if (pending == ignoredNumbers.length) {
            flush();
        }
    }

    private void flush() {
        pairs.insert(batch, pending, ignoredNumbers);
        pending = 0;
    }
}
