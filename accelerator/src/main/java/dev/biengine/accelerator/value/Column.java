package dev.biengine.accelerator.value;

import org.jspecify.annotations.Nullable;

/** A whole intermediate column on the heap. It is never boxed, and never modified once made. */
public record Column(Domain domain, long[] values, boolean @Nullable [] nulls) {
    /** Stands for NULL in a list of rows. */
    public static final int NO_ROW = -1;

    /** Wraps the arrays, and finds their exact bounds. */
    public static Column of(ValueType type, Codec codec, long[] values, boolean @Nullable [] nulls) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        boolean anyNull = false;
        for (int row = 0; row < values.length; row++) {
            if (nulls != null && nulls[row]) {
                anyNull = true;
            } else {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        Domain domain = min > max ? new Domain(type, codec, 0, 0, anyNull) : new Domain(type, codec, min, max, anyNull);
        return new Column(domain, values, anyNull ? nulls : null);
    }

    public static Column ofNumbers(long[] values) {
        return of(BuiltInType.BIGINT, Codec.WHOLE, values, null);
    }

    public int size() {
        return values.length;
    }

    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    /** The host value in a row. */
    public @Nullable Object value(int row) {
        return isNull(row) ? null : Values.decode(domain, values[row]);
    }

    /** The listed rows, with NULL for {@link #NO_ROW}. */
    public Column take(int[] rows) {
        long[] taken = new long[rows.length];
        boolean[] takenNulls = null;
        for (int i = 0; i < rows.length; i++) {
            int row = rows[i];
            if (row != NO_ROW && !isNull(row)) {
                taken[i] = values[row];
            } else {
                takenNulls = takenNulls == null ? new boolean[rows.length] : takenNulls;
                takenNulls[i] = true;
            }
        }
        return of(domain.type(), domain.codec(), taken, takenNulls);
    }
}
