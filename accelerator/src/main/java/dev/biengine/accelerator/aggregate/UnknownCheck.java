package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec.FloatBits;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;

/** Leaves the aggregates to the host if an estimate is NaN, which can hide a division by zero. It measures nothing. */
final class UnknownCheck implements Accumulator {
    private final Expression estimates;

    UnknownCheck(Expression estimates) {
        this.estimates = estimates;
    }

    @Override
    public void resize(int capacity) {}

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(estimates);
        long[] values = vector.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (Double.isNaN(FloatBits.decode(values[i])) && !vector.isNull(i)) {
                throw new NeedsHost();
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {}

    @Override
    public Column finish(int groupCount, Resources resources) {
        return Column.ofNumbers(new long[groupCount]);
    }
}
