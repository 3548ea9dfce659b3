package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.bytes.Arena;

/** One thread's kernel that takes a row at a time. */
@FunctionalInterface
public interface RowFunction {
    /** The long of the result, given that of the first input. */
    long apply(Row row, long first);

    /** Called before the rows of each batch, with their first inputs. */
    default void startBatch(Arena arena, long[] firsts, boolean[] skipped, int count) {}
}
