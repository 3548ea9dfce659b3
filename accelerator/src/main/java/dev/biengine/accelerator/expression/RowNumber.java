package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Vector;

/** A row's position in the intermediate result that a pipeline scans. */
public final class RowNumber extends Expression {
    public RowNumber(int rowCount) {
        super(Domain.ofNumbers(0, Math.max(0, rowCount - 1), false));
    }

    @Override
    protected Vector evaluate(Frame frame, Vector out) {
        int[] rows = frame.rows();
        long[] values = out.values();
        for (int i = 0, count = frame.count(); i < count; i++) {
            values[i] = rows[i];
        }
        out.setNoNulls();
        return out;
    }
}
