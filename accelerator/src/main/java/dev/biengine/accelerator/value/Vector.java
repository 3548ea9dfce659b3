package dev.biengine.accelerator.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One batch of one column, in arrays that are reused from batch to batch. The long under a NULL is arbitrary.
 *
 * <p>Whoever fills a vector writes its values and then, or before, calls exactly one of {@link #setNoNulls},
 * {@link #writableNulls}, {@link #clearedNulls} and {@link #shareNulls}.
 */
public final class Vector {
    private final long[] values;
    private boolean @Nullable [] nulls;
    private boolean @Nullable [] ownNulls;
    private @Nullable Object @Nullable [] objects;

    public Vector(int capacity) {
        values = new long[capacity];
    }

    public long[] values() {
        return values;
    }

    /** Which rows are NULL; null if none is. Do not modify. */
    public boolean @Nullable [] nulls() {
        return nulls;
    }

    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    public void setNoNulls() {
        nulls = null;
    }

    /** Takes another vector's NULLs without copying them. */
    public void shareNulls(boolean @Nullable [] shared) {
        nulls = shared;
    }

    /** A mask with arbitrary contents, for the caller to fill. */
    public boolean[] writableNulls() {
        if (ownNulls == null) {
            ownNulls = new boolean[values.length];
        }
        nulls = ownNulls;
        return ownNulls;
    }

    /** A mask in which none of the first {@code count} rows is NULL yet. */
    public boolean[] clearedNulls(int count) {
        boolean[] mask = writableNulls();
        Arrays.fill(mask, 0, count, false);
        return mask;
    }

    /** The host values of a {@link Codec.Boxed} vector. */
    public @Nullable Object[] objects() {
        if (objects == null) {
            objects = new Object[values.length];
        }
        return objects;
    }
}
