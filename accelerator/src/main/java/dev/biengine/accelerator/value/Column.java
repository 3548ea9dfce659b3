package dev.biengine.accelerator.value;

import dev.biengine.accelerator.runtime.StatementContext;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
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

    /** Columns of one type and codec, which have this many rows in all, one after the other. */
    public static Column concatenate(List<Column> parts, int size) {
        Domain first = parts.get(0).domain();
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
        if (allNulls != null || size == 0) {
            return of(first.type(), first.codec(), all, allNulls);
        }
        LongSummaryStatistics bounds = parts.stream()
                .filter(part -> part.size() > 0)
                .flatMapToLong(part -> LongStream.of(part.domain.min(), part.domain.max()))
                .summaryStatistics();
        return new Column(first.withBounds(bounds.getMin(), bounds.getMax()).withNullable(false), all, null);
    }

    /** The listed rows, with NULL for {@link #NO_ROW}. */
    public Column take(int[] rows) {
        long[] taken = new long[rows.length];
        boolean[] takenNulls = new boolean[rows.length];
        take(rows, 0, rows.length, taken, takenNulls);
        return of(domain.type(), domain.codec(), taken, takenNulls);
    }

    /** As {@link #take(int[])}, on all threads. The bounds stay as they are if there are as many rows as before. */
    public Column take(int[] rows, StatementContext statement) {
        long[] taken = new long[rows.length];
        boolean[] takenNulls = new boolean[rows.length];
        AtomicBoolean anyNull = new AtomicBoolean();
        statement.forRanges(
                rows.length, (from, to) -> anyNull.compareAndSet(false, take(rows, from, to, taken, takenNulls)));
        return rows.length < size()
                ? of(domain.type(), domain.codec(), taken, takenNulls)
                : new Column(domain.withNullable(anyNull.get()), taken, anyNull.get() ? takenNulls : null);
    }

    /** Returns whether it took a NULL. */
    private boolean take(int[] rows, int from, int to, long[] taken, boolean[] takenNulls) {
        boolean anyNull = false;
        for (int i = from; i < to; i++) {
            int row = rows[i];
            boolean isNull = row == NO_ROW || isNull(row);
            taken[i] = row == NO_ROW ? 0 : values[row];
            takenNulls[i] = isNull;
            anyNull |= isNull;
        }
        return anyNull;
    }
}
