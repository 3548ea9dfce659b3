package dev.biengine.accelerator.pipeline;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.value.Vector;
import java.util.List;

/** Keeps the rows for which a condition is true. */
public record FilterStep(Expression condition) implements Step {
    @Override
    public Sink open(Frame ownFrame, Sink next, StatementContext statement) {
        int[] positions = new int[ownFrame.capacity()];
        return frame -> {
            if (apply(condition, frame, positions) > 0) {
                next.push(frame);
            }
        };
    }

    @Override
    public List<Expression> expressions() {
        return List.of(condition);
    }

    /** Filters the batch. Returns how many rows are left, and lists their former places in {@code positions}. */
    public static int apply(Expression condition, Frame frame, int[] positions) {
        Vector vector = frame.get(condition);
        boolean[] nulls = vector.nulls();
        int kept = nulls == null
                ? select(vector.values(), frame.count(), positions)
                : select(vector.values(), nulls, frame.count(), positions);
        if (kept > 0 && kept < frame.count()) {
            frame.retain(positions, kept);
        }
        return kept;
    }

    private static int select(long[] truths, int count, int[] positions) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            positions[kept] = i;
            kept += (int) truths[i];
        }
        return kept;
    }

    private static int select(long[] truths, boolean[] nulls, int count, int[] positions) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            positions[kept] = i;
            kept += (int) truths[i] & (nulls[i] ? 0 : 1);
        }
        return kept;
    }
}
