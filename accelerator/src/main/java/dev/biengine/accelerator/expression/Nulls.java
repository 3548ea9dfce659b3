package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Loops over NULL masks. */
final class Nulls {
    private static final boolean[] NO_NULLS = new boolean[1 << 12];

    private Nulls() {}

    /** Makes {@code out} NULL wherever either operand is. */
    static void union(Vector left, Vector right, int count, Vector out) {
        boolean[] leftNulls = left.nulls();
        boolean[] rightNulls = right.nulls();
        if (leftNulls == null || rightNulls == null) {
            out.shareNulls(leftNulls == null ? rightNulls : leftNulls);
            return;
        }
        boolean[] nulls = out.writableNulls();
        for (int i = 0; i < count; i++) {
            nulls[i] = leftNulls[i] | rightNulls[i];
        }
    }

    /** Drops a mask in which no row is NULL, as after a filter, so that later kernels take their faster loops. */
    static void dropIfEmpty(Vector vector, int count) {
        boolean[] nulls = vector.nulls();
        if (nulls != null && count <= NO_NULLS.length && Arrays.equals(nulls, 0, count, NO_NULLS, 0, count)) {
            vector.setNoNulls();
        }
    }

    static void gather(boolean @Nullable [] source, int[] positions, int count, Vector out) {
        if (source == null) {
            out.setNoNulls();
            return;
        }
        boolean[] nulls = out.writableNulls();
        for (int i = 0; i < count; i++) {
            nulls[i] = source[positions[i]];
        }
    }
}
