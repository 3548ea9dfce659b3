package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Supplied;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.function.Function;

/** Collects each group's distinct longs, and at the end passes them through another accumulator. */
abstract sealed class Distinct implements Accumulator permits DistinctBitmaps, DistinctPairs {
    private static final int FREE_BITS = 1 << 20;
    private static final int BITS_PER_ROW = 64;
    private static final long MAX_BITS = 1L << 31;

    final Expression value;
    final Resources resources;
    private final Function<Expression, Accumulator> downstream;

    /** Receives the distinct pairs of a group and a long. */
    @FunctionalInterface
    interface PairConsumer {
        void accept(int group, long value);
    }

    Distinct(Expression value, Function<Expression, Accumulator> downstream, Resources resources) {
        this.value = value;
        this.downstream = downstream;
        this.resources = resources;
    }

    static Accumulator of(
            Expression value, Function<Expression, Accumulator> downstream, double maxGroups, Pipeline rows) {
        double bits = maxGroups * ((double) value.domain().width() + Long.SIZE);
        return bits <= Math.min(MAX_BITS, FREE_BITS + BITS_PER_ROW * rows.estimatedRows())
                ? new DistinctBitmaps(value, downstream, (int) maxGroups, rows.resources())
                : new DistinctPairs(value, downstream, maxGroups <= 1, rows.resources());
    }

    abstract void forEachPair(PairConsumer consumer);

    @Override
    public final Column finish(int groupCount, Resources resources) {
        Feeder feeder = new Feeder(groupCount);
        forEachPair(feeder);
        feeder.flush();
        return feeder.accumulator.finish(groupCount, resources);
    }

    private final class Feeder implements PairConsumer {
        private final Supplied input = new Supplied(value.domain().withNullable(false));
        private final Accumulator accumulator = downstream.apply(input);
        private final Frame frame = resources.newFrame(Double.MAX_VALUE);
        private final int[] groups = new int[frame.capacity()];
        private final long[] longs = new long[frame.capacity()];
        private int count;

        Feeder(int groupCount) {
            accumulator.resize(groupCount);
        }

        @Override
        public void accept(int group, long distinctValue) {
            groups[count] = group;
            longs[count++] = distinctValue;
            if (count == groups.length) {
                flush();
            }
        }

        void flush() {
            frame.start(0, count);
            Vector vector = frame.supply(input);
            System.arraycopy(longs, 0, vector.values(), 0, count);
            vector.setNoNulls();
            accumulator.add(frame, groups);
            count = 0;
        }
    }
}
