package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.function.Function;

/** Distinct values from a narrow domain: a bitmap for each group. */
final class DistinctBitmaps extends Distinct {
    private final int wordsPerGroup;
    private final int maxGroups;
    private long[] bits = new long[0];

    DistinctBitmaps(
            Expression value, Function<Expression, Accumulator> downstream, int maxGroups, Resources resources) {
        super(value, downstream, resources);
        this.maxGroups = maxGroups;
        wordsPerGroup = (int) ((value.domain().width() + Long.SIZE - 1) / Long.SIZE);
    }

    @Override
    public void resize(int capacity) {
        int words = Math.min(capacity, maxGroups) * wordsPerGroup;
        resources.memory().reserve((long) Long.BYTES * (words - bits.length));
        bits = Arrays.copyOf(bits, words);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(value);
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        long min = value.domain().min();
        long[] words = bits;
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (nulls == null || !nulls[i]) {
                long bit = values[i] - min;
                words[groups[i] * wordsPerGroup + (int) (bit >>> 6)] |= 1L << bit;
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        long[] theirs = ((DistinctBitmaps) other).bits;
        for (int i = 0; i < groups.length; i++) {
            for (int word = 0; word < wordsPerGroup; word++) {
                bits[groups[i] * wordsPerGroup + word] |= theirs[i * wordsPerGroup + word];
            }
        }
    }

    @Override
    void forEachPair(PairConsumer consumer) {
        for (int index = 0; index < bits.length; index++) {
            int group = index / wordsPerGroup;
            long first = value.domain().min() + (long) (index % wordsPerGroup) * Long.SIZE;
            for (long word = bits[index]; word != 0; word &= word - 1) {
                consumer.accept(group, first + Long.numberOfTrailingZeros(word));
            }
        }
    }
}
