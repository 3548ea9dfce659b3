package dev.biengine.accelerator.join;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Supplied;
import dev.biengine.accelerator.pipeline.FilterStep;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.pipeline.Step;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row once for every stored row with its key.
 *
 * @param position receives the matched row's place in the index; NULL for a left row without a match
 * @param outer whether rows without a match are kept
 * @param residual for an outer join, what a pair must satisfy to count as a match
 */
record ExpandStep(
        Expression keyNumber,
        int[] starts,
        Supplied position,
        boolean outer,
        @Nullable Expression residual) implements Step {
    private static final int NO_MATCH = -1;

    @Override
    public Sink open(Frame frame, Sink next, StatementContext statement) {
        return new Expander(frame, next, statement);
    }

    @Override
    public List<Expression> expressions() {
        return residual == null ? List.of(keyNumber) : List.of(keyNumber, residual);
    }

    private final class Expander implements Sink {
        private final Frame frame;
        private final Sink next;
        private final StatementContext statement;
        private final Frame.Copy input;
        private final int[] numbers;
        private final boolean[] matched;
        private final int[] inputRows;
        private final int[] positions;
        private final int[] scratch;
        private int pending;

        Expander(Frame frame, Sink next, StatementContext statement) {
            this.statement = statement;
            this.frame = frame;
            this.next = next;
            input = frame.newCopy();
            numbers = new int[frame.capacity()];
            matched = new boolean[frame.capacity()];
            inputRows = new int[frame.capacity()];
            positions = new int[frame.capacity()];
            scratch = new int[frame.capacity()];
        }

        @Override
        public void push(Frame batch) {
            int count = frame.count();
            Vector found = frame.get(keyNumber);
            for (int i = 0; i < count; i++) {
                numbers[i] = found.isNull(i) ? NO_MATCH : (int) found.values()[i];
            }
            input.save();
            Arrays.fill(matched, 0, count, false);
            for (int i = 0; i < count; i++) {
                int number = numbers[i];
                if (number != NO_MATCH) {
                    for (int place = starts[number], end = starts[number + 1]; place < end; place++) {
                        add(i, place, residual);
                    }
                } else if (outer && residual == null) {
                    add(i, NO_MATCH, null);
                }
            }
            flush(residual);
            if (residual != null) {
                for (int i = 0; i < count; i++) {
                    if (!matched[i]) {
                        add(i, NO_MATCH, null);
                    }
                }
                flush(null);
            }
        }

        private void add(int inputRow, int place, @Nullable Expression condition) {
            inputRows[pending] = inputRow;
            positions[pending++] = place;
            if (pending == positions.length) {
                flush(condition);
            }
        }

        private void flush(@Nullable Expression condition) {
            int count = pending;
            pending = 0;
            if (count == 0) {
                return;
            }
            statement.checkCancelled();
            input.restore(inputRows, count);
            supplyPositions(count);
            int kept = condition == null ? count : FilterStep.apply(condition, frame, scratch);
            for (int i = 0; condition != null && i < kept; i++) {
                matched[inputRows[scratch[i]]] = true;
            }
            if (kept > 0) {
                next.push(frame);
            }
        }

        private void supplyPositions(int count) {
            Vector vector = frame.supply(position);
            long[] values = vector.values();
            int signs = 0;
            for (int i = 0; i < count; i++) {
                values[i] = positions[i];
                signs |= positions[i];
            }
            if (signs >= 0) {
                vector.setNoNulls();
                return;
            }
            boolean[] nulls = vector.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = positions[i] == NO_MATCH;
            }
        }
    }
}
