package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** The smallest or the largest of tagged longs. Of equal values with other tags the first wins, which is left to the host. */
final class TaggedExtreme implements Accumulator {
    private final Expression compared;
    private final int tagBits;

    /** As in {@link Extreme}, smaller longs are better. */
    private final long flip;

    private long[] best = new long[0];
    private boolean[] seen = new boolean[0];
    private boolean[] tied = new boolean[0];

    TaggedExtreme(Expression compared, boolean largest) {
        this.compared = compared;
        tagBits = ((Codec.Tagged) compared.domain().codec()).tagBits();
        flip = largest ? -1 : 0;
    }

    @Override
    public void resize(int capacity) {
        int known = best.length;
        best = Arrays.copyOf(best, capacity);
        Arrays.fill(best, known, capacity, Long.MAX_VALUE);
        seen = Arrays.copyOf(seen, capacity);
        tied = Arrays.copyOf(tied, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(compared);
        long[] values = vector.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if ((values[i] ^ flip) >> tagBits <= best[groups[i]] >> tagBits && !vector.isNull(i)) {
                offer(groups[i], values[i] ^ flip, false);
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        TaggedExtreme that = (TaggedExtreme) other;
        for (int i = 0; i < groups.length; i++) {
            if (that.seen[i] && that.best[i] >> tagBits <= best[groups[i]] >> tagBits) {
                offer(groups[i], that.best[i], that.tied[i]);
            }
        }
    }

    /** NULL for a group without values. */
    @Override
    public Column finish(int groupCount, Resources resources) {
        long[] values = new long[groupCount];
        boolean[] nulls = new boolean[groupCount];
        for (int group = 0; group < groupCount; group++) {
            if (tied[group]) {
                throw new NeedsHost();
            }
            values[group] = best[group] ^ flip;
            nulls[group] = !seen[group];
        }
        return Column.of(compared.domain().type(), compared.domain().codec(), values, nulls);
    }

    private void offer(int group, long value, boolean isTied) {
        boolean sameNumber = seen[group] && value >> tagBits == best[group] >> tagBits;
        tied[group] = isTied || (sameNumber && (tied[group] || value != best[group]));
        best[group] = value;
        seen[group] = true;
    }
}
