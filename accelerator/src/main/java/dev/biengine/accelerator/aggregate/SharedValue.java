package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** The value that all rows of a group have, in the form of the source's first such row. NULL for an empty group. */
final class SharedValue implements Accumulator {
    private static final int UNSEEN = 0;

    private final Expression value;
    private final Expression canonical;
    private long[] values = new long[0];
    private long[] canonicals = new long[0];
    private boolean[] present = new boolean[0];

    /** For each group, one more than the number of the morsel that its value came from. */
    private int[] origins = new int[0];

    SharedValue(Expression value, Expression canonical) {
        this.value = value;
        this.canonical = canonical;
    }

    @Override
    public void resize(int capacity) {
        values = Arrays.copyOf(values, capacity);
        canonicals = Arrays.copyOf(canonicals, capacity);
        present = Arrays.copyOf(present, capacity);
        origins = Arrays.copyOf(origins, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(value);
        long[] canonicalLongs = frame.get(canonical).values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            offer(groups[i], frame.morsel() + 1, !vector.isNull(i), vector.values()[i], canonicalLongs[i]);
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        SharedValue that = (SharedValue) other;
        for (int i = 0; i < groups.length; i++) {
            if (that.origins[i] != UNSEEN) {
                offer(groups[i], that.origins[i], that.present[i], that.values[i], that.canonicals[i]);
            }
        }
    }

    private void offer(int group, int origin, boolean isPresent, long encoded, long canonicalLong) {
        boolean seen = origins[group] != UNSEEN;
        if (seen && (present[group] != isPresent || (isPresent && canonicals[group] != canonicalLong))) {
            throw DeclinedException.dataError("a column that is not grouped and varies within a group");
        }
        if (!seen || origin < origins[group]) {
            origins[group] = origin;
            present[group] = isPresent;
            values[group] = encoded;
            canonicals[group] = canonicalLong;
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        boolean[] nulls = new boolean[groupCount];
        for (int group = 0; group < groupCount; group++) {
            nulls[group] = !present[group];
        }
        return Column.of(value.domain().type(), value.domain().codec(), Arrays.copyOf(values, groupCount), nulls);
    }
}
