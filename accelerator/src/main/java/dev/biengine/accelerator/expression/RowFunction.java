package dev.biengine.accelerator.expression;

/** One thread's kernel that takes a row at a time. */
@FunctionalInterface
public interface RowFunction {
    /** The long of the result, given that of the first input. */
    long apply(Row row, long first);
}
