package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.estimate.Estimate;
import dev.biengine.accelerator.estimate.OpenRows;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.expression.Supplied;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.accelerator.value.Values;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The smallest or the largest of numbers that the host computes. It does so only for rows whose estimate can win. */
final class EstimatedExtreme implements Accumulator {
    /**
     * What all threads' instances evaluate.
     *
     * @param best the best that a row's number can be, and {@code worst} the worst
     * @param contending which rows of a batch {@code exact} is wanted for
     */
    record Inputs(Expression best, Expression worst, Expression contending, Expression exact, boolean largest) {
        static Inputs of(Expression number, Estimate estimate, boolean largest) {
            Expression contending = new Supplied(Domain.ofBooleans(false));
            return new Inputs(
                    largest ? estimate.high() : estimate.low(),
                    largest ? estimate.low() : estimate.high(),
                    contending,
                    new OpenRows(contending).exact(number),
                    largest);
        }
    }

    private final Inputs inputs;
    private final ValueType type;
    private final QueryMemory memory;
    /** As in {@link Extreme}, smaller longs are better. */
    private final long flip;
    /** What each group's result is sure to reach. */
    private long[] assured = new long[0];

    private @Nullable Object[] winners = new Object[0];

    EstimatedExtreme(Inputs inputs, QueryMemory memory) {
        this.inputs = inputs;
        this.memory = memory;
        type = inputs.exact().domain().type();
        flip = inputs.largest() ? -1 : 0;
    }

    @Override
    public void resize(int capacity) {
        int known = assured.length;
        memory.reserve((long) Values.BYTES_PER_HOST_VALUE * (capacity - known));
        assured = Arrays.copyOf(assured, capacity);
        Arrays.fill(assured, known, capacity, Long.MAX_VALUE);
        winners = Arrays.copyOf(winners, capacity);
    }

    @Override
    public void add(Frame frame, int[] groups) {
        Vector worst = frame.get(inputs.worst());
        int count = frame.count();
        for (int i = 0; i < count; i++) {
            if ((worst.values()[i] ^ flip) < assured[groups[i]] && !worst.isNull(i)) {
                assured[groups[i]] = worst.values()[i] ^ flip;
            }
        }
        long[] best = frame.get(inputs.best()).values();
        Vector contending = frame.supply(inputs.contending());
        contending.setNoNulls();
        long[] contends = contending.values();
        for (int i = 0; i < count; i++) {
            contends[i] = (best[i] ^ flip) <= assured[groups[i]] && !worst.isNull(i) ? 1 : 0;
        }
        for (int i = 0; i < count; i++) {
            if (contends[i] != 0) {
                offer(groups[i], Values.decode(inputs.exact().domain(), frame.get(inputs.exact()), i, frame.arena()));
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups) {
        for (int i = 0; i < groups.length; i++) {
            offer(groups[i], ((EstimatedExtreme) other).winners[i]);
        }
    }

    /** NULL for a group without values. */
    @Override
    public Column finish(int groupCount, Resources resources) {
        return resources.encode(type, groupCount, group -> winners[group]);
    }

    private void offer(int group, @Nullable Object number) {
        Object winner = winners[group];
        if (number != null
                && (winner == null
                        || (inputs.largest() ? type.compare(winner, number) : type.compare(number, winner)) < 0)) {
            winners[group] = number;
        }
    }
}
