package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Codec.FloatBits;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** What {@link Specialized} copies. */
final class LoopCode implements Loops {
    @Override
    public int forEachRow(RowFunction function, Row row, boolean[] nulls, int from, int count, long[] results) {
        long[] firsts = row.values[0];
        for (int i = from; i < count; i++) {
            if (!nulls[i]) {
                row.position = i;
                results[i] = function.apply(row, firsts[i]);
                if (row.outcome != Row.VALUE) {
                    boolean isNull = row.outcome == Row.NULL;
                    row.outcome = Row.VALUE;
                    if (!isNull) {
                        return i;
                    }
                    nulls[i] = true;
                }
            }
        }
        return count;
    }

    @Override
    public boolean ofDoubles(
            DoubleBinaryOperator function, long[] x, long[] y, boolean @Nullable [] nulls, int count, long[] results) {
        boolean finite = true;
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                double result = function.applyAsDouble(FloatBits.decode(x[i]), FloatBits.decode(y[i]));
                finite &= Double.isFinite(result);
                results[i] = FloatBits.encode(result);
            }
        }
        return finite;
    }
}
