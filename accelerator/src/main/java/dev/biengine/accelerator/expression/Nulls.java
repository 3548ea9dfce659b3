package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Vector;
import org.jspecify.annotations.Nullable;

/** Loops over NULL masks. */
final class Nulls {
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
