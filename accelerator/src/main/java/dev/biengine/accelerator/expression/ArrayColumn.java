package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Vector;

/** A column of the intermediate result that a pipeline scans. */
public final class ArrayColumn extends Expression {
    private final Column column;

    public ArrayColumn(Column column) {
        super(column.domain());
        this.column = column;
    }

    public Column column() {
        return column;
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        int count = frame.count();
        long[] source = column.values();
        long[] values = out.values();
        if (frame.isDense() && column.nulls() == null) {
            System.arraycopy(source, frame.firstRow(), values, 0, count);
            out.setNoNulls();
            return out;
        }
        int[] rows = frame.rows();
        for (int i = 0; i < count; i++) {
            values[i] = source[rows[i]];
        }
        Nulls.gather(column.nulls(), rows, count, out);
        Nulls.dropIfEmpty(out, count);
        return out;
    }
}
