package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.value.Vector;

/** The inputs of a {@link RowFunction} in one row. */
public final class Row {
    /** What became of a row. */
    enum Outcome {
        VALUE,
        NULL,
        FOR_HOST
    }

    final Vector[] inputs;
    int position;
    Outcome outcome = Outcome.VALUE;
    private final Arena arena;

    Row(int inputCount, Arena arena) {
        inputs = new Vector[inputCount];
        this.arena = arena;
    }

    public long get(int input) {
        return inputs[input].values()[position];
    }

    public boolean isNull(int input) {
        return inputs[input].isNull(position);
    }

    /** Has the bytes of the inputs, and takes those of the result. */
    public Arena arena() {
        return arena;
    }

    public byte[] bytes() {
        return arena.array();
    }

    /** What to return for NULL. */
    public long toNull() {
        outcome = Outcome.NULL;
        return 0;
    }

    /** What to return for an unusual row, or one in error. The host's code then computes it. */
    public long toHost() {
        outcome = Outcome.FOR_HOST;
        return 0;
    }
}
