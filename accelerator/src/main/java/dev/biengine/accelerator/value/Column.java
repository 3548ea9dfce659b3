package dev.biengine.accelerator.value;

import java.util.List;
import java.util.stream.IntStream;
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
            } else if (values[row] < min || values[row] > max) {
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

    /** Columns of one type, which have this many rows in all, one after the other. */
    public static Column concatenate(List<Column> parts, int size) {
        Domain first = parts.get(0).domain();
        if (parts.stream().anyMatch(part -> !part.domain().codec().equals(first.codec()))) {
            return Values.encode(
                    first.type(),
                    parts.stream()
                            .flatMap(part -> IntStream.range(0, part.size()).mapToObj(part::value))
                            .toArray());
        }
        long[] all = new long[size];
        boolean[] allNulls = null;
        int offset = 0;
        for (Column part : parts) {
            System.arraycopy(part.values, 0, all, offset, part.size());
            if (part.nulls != null) {
                allNulls = allNulls == null ? new boolean[size] : allNulls;
                System.arraycopy(part.nulls, 0, allNulls, offset, part.size());
            }
            offset += part.size();
        }
        return of(first.type(), first.codec(), all, allNulls);
    }

    /** The listed rows, with NULL for {@link #NO_ROW}.  */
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
