package dev.biengine.accelerator.expression;

import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The loops that call a function for each row that is not skipped. */
interface Loops {
    Specialized<Loops> BY_FUNCTION = new Specialized<>(Loops.class, LoopCode.class);

    /** Stops at the first row that is for the host, and returns its position, or else {@code count}. */
    int forEachRow(RowFunction function, Row row, boolean[] nulls, int from, int count, long[] results);

    /** Returns whether all results are finite. */
    boolean ofDoubles(
            DoubleBinaryOperator function, long[] x, long[] y, boolean @Nullable [] nulls, int count, long[] results);
}
