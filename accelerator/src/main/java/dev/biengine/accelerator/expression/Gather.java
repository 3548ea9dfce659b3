package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;

/**
 * Looks values up in a table: a joined row's column, a function's result for a dictionary code, or a code's rank. A
 * NULL index gives NULL.
 */
public final class Gather extends Expression {
    private final Expression index;
    private final long base;
    private final Column table;

    /** Reads {@code table} at {@code index - base}. */
    public Gather(Expression index, long base, Column table) {
        super(
                table.domain()
                        .withNullable(
                                table.domain().nullable() || index.domain().nullable()),
                index);
        this.index = index;
        this.base = base;
        this.table = table;
    }

    public Expression index() {
        return index;
    }

    public long base() {
        return base;
    }

    public Column table() {
        return table;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        Vector indexes = frame.get(index);
        boolean[] missing = indexes.nulls();
        boolean[] tableNulls = table.nulls();
        if (missing == null && tableNulls == null) {
            gather(indexes.values(), base, table.values(), frame.count(), out.values());
            out.setNoNulls();
            return out;
        }
        long[] positions = indexes.values();
        long[] source = table.values();
        long[] values = out.values();
        boolean[] nulls = out.writableNulls();
        for (int i = 0, count = frame.count(); i < count; i++) {
            if (missing != null && missing[i]) {
                nulls[i] = true;
            } else {
                int row = (int) (positions[i] - base);
                values[i] = source[row];
                nulls[i] = tableNulls != null && tableNulls[row];
            }
        }
        Nulls.dropIfEmpty(out, frame.count());
        return out;
    }

    private static void gather(long[] positions, long base, long[] source, int count, long[] values) {
        for (int i = 0; i < count; i++) {
            values[i] = source[(int) (positions[i] - base)];
        }
    }
}
