package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.key.Partitions;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.pipeline.Sink;
import dev.biengine.accelerator.value.Vector;
import java.util.Arrays;
import java.util.List;

/** Stores one thread's rows by the hash of their group, with the values that the accumulators will read. */
final class PartitioningSink implements Sink {
    /** Each has one bit in a long of NULL flags. */
    static final int MAX_INPUTS = Long.SIZE;

    private final List<Expression> words;
    private final List<Expression> inputs;
    private final boolean hasNulls;
    private final Partitions partitions;
    private final long[][] columns;

    /** The inputs are distinct, include the key's words, and are not transient. */
    PartitioningSink(List<Expression> words, List<Expression> inputs, Resources resources) {
        this.words = words;
        this.inputs = inputs;
        hasNulls = inputs.stream().anyMatch(input -> input.domain().nullable());
        columns = new long[inputs.size() + (hasNulls ? 1 : 0)][hasNulls ? resources.batchRows() : 0];
        partitions = new Partitions(columns.length, resources.memory());
    }

    @Override
    public void push(Frame frame) {
        int count = frame.count();
        if (hasNulls) {
            Arrays.fill(columns[inputs.size()], 0, count, 0);
        }
        for (int index = 0; index < inputs.size(); index++) {
            Vector vector = frame.get(inputs.get(index));
            columns[index] = vector.values();
            boolean[] nulls = inputs.get(index).domain().nullable() ? vector.nulls() : null;
            for (int i = 0; nulls != null && i < count; i++) {
                columns[inputs.size()][i] |= (nulls[i] ? 1L : 0) << index;
            }
        }
        partitions.add(KeyNumber.read(words, frame), columns, count);
    }

    int rowCount(int part) {
        return partitions.rowCount(part);
    }

    /** Pushes one part's rows to a sink, which finds the inputs computed already. */
    void replay(int part, Frame frame, Sink sink) {
        partitions.drain(part, frame.capacity(), (stored, count) -> {
            frame.start(0, count);
            for (int index = 0; index < inputs.size(); index++) {
                Vector vector = frame.supply(inputs.get(index));
                System.arraycopy(stored[index], 0, vector.values(), 0, count);
                if (inputs.get(index).domain().nullable()) {
                    boolean[] nulls = vector.writableNulls();
                    for (int i = 0; i < count; i++) {
                        nulls[i] = (stored[inputs.size()][i] >>> index & 1) != 0;
                    }
                } else {
                    vector.setNoNulls();
                }
            }
            sink.push(frame);
        });
    }
}
