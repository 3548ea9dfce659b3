package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.bytes.Arena;
import org.jspecify.annotations.Nullable;

/** The inputs of a {@link RowFunction} in one row. */
public final class Row {
    // What became of a row.
    static final int VALUE = 0;
    static final int NULL = 1;
    static final int FOR_HOST = 2;

    final long[][] values;
    final boolean[] @Nullable [] nulls;
    int position;
    int outcome = VALUE;
    private final Arena arena;

    Row(int inputCount, Arena arena) {
        values = new long[inputCount][];
        nulls = new boolean[inputCount][];
        this.arena = arena;
    }

    public long get(int input) {
        return values[input][position];
    }

    public boolean isNull(int input) {
        boolean[] mask = nulls[input];
        return mask != null && mask[position];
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
        outcome = NULL;
        return 0;
    }

    /** What to return for an unusual row, or one in error. The host's code then computes it. */
    public long toHost() {
        outcome = FOR_HOST;
        return 0;
    }
}
