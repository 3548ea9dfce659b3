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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row once for every stored row that it may match.
 *
 * @param position receives the matched row's place in the index; NULL for a left row without a match
 * @param outer whether rows without a match are kept
 * @param residual for an outer join, what a pair must satisfy to count as a match
 */
record ExpandStep(
        Matches matches,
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
        return Stream.concat(matches.expressions().stream(), Stream.ofNullable(residual))
                .toList();
    }

    private final class Expander implements Sink {
        private final Frame frame;
        private final Sink next;
        private final StatementContext statement;
        private final Frame.Copy input;
        private final int[] firsts;
        private final int[] ends;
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
            firsts = new int[frame.capacity()];
            ends = new int[frame.capacity()];
            matched = new boolean[frame.capacity()];
            inputRows = new int[frame.capacity()];
            positions = new int[frame.capacity()];
            scratch = new int[frame.capacity()];
        }

        @Override
        public void push(Frame batch) {
            int count = frame.count();
            matches.find(frame, firsts, ends);
            input.save();
            Arrays.fill(matched, 0, count, false);
            for (int i = 0; i < count; i++) {
                for (int place = firsts[i], end = ends[i]; place < end; place++) {
                    add(i, place, residual);
                }
                if (firsts[i] >= ends[i] && outer && residual == null) {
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
