package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.ScanColumn;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.storage.Bounds;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;

/** The smallest or the largest long. The largest is kept as the smallest of the complements. */
final class Extreme implements Accumulator {
    private final Expression compared;
    private final long flip;
    private long[] smallest = new long[0];

    Extreme(Expression compared, boolean largest) {
        this.compared = compared;
        flip = largest ? -1 : 0;
    }

    @Override
    public void resize(int capacity) {
        int known = smallest.length;
        smallest = Arrays.copyOf(smallest, capacity);
        // Starting from the far bound keeps a group without values inside the domain.
        long start = flip == 0 ? compared.domain().max() : ~compared.domain().min();
        Arrays.fill(smallest, known, capacity, start);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector vector = frame.get(compared);
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        long[] best = smallest;
        for (int i = 0, count = frame.count(); i < count; i++) {
            long value = values[i] ^ flip;
            if (value < best[groups[i]] && (nulls == null || !nulls[i])) {
                best[groups[i]] = value;
            }
        }
    }

    @Override
    public void addToOneGroup(Frame frame, int[] groups) {
        long best = smallest[groups[0]];
        Bounds segment = compared.source() instanceof ScanColumn column ? column.bounds(frame) : null;
        if (segment != null && (flip == 0 ? segment.min() : ~segment.max()) >= best) {
            return;
        }
        Vector vector = frame.get(compared);
        if (vector.nulls() != null) {
            add(frame, groups);
            return;
        }
        long[] values = vector.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if ((values[i] ^ flip) < best) {
                best = values[i] ^ flip;
            }
        }
        smallest[groups[0]] = best;
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        long[] theirs = ((Extreme) other).smallest;
        for (int i = 0; i < groups.length; i++) {
            smallest[groups[i]] = Math.min(smallest[groups[i]], theirs[i]);
        }
    }

    @Override
    public Column finish(int groupCount, Resources resources) {
        long[] values = new long[groupCount];
        Arrays.setAll(values, group -> smallest[group] ^ flip);
        return Column.of(compared.domain().type(), compared.domain().codec(), values, null);
    }
}
