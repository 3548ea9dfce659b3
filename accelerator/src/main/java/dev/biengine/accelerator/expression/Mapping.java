package dev.biengine.accelerator.expression;

import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Any function of a long that cannot fail. If its operand has few values, it is computed once for each. */
public final class Mapping extends UnaryKernel implements Monotonic {
    private static final int MAX_TABLE_ENTRIES = 1 << 17;
    private static final int FREE_TABLE_ENTRIES = 128;

    private final LongUnaryOperator function;
    private final long @Nullable [] table;
    private final boolean ascends;

    private Mapping(
            Domain domain, Expression operand, LongUnaryOperator function, long @Nullable [] table, boolean ascends) {
        super(domain, operand);
        this.function = function;
        this.table = table;
        this.ascends = ascends;
    }

    /** For a function that never falls, in about so many rows. */
    public static Expression ascending(Expression operand, LongUnaryOperator function, double rows) {
        Domain domain = operand.domain();
        Domain result = Domain.ofNumbers(function.applyAsLong(domain.min()), function.applyAsLong(domain.max()), true);
        return new Mapping(result, operand, function, tabulate(domain, function, rows), true);
    }

    /** For a function whose results lie within these bounds. */
    public static Expression within(long min, long max, Expression operand, LongUnaryOperator function, double rows) {
        long[] table = tabulate(operand.domain(), function, rows);
        Domain result = table == null
                ? Domain.ofNumbers(min, max, true)
                : Column.ofNumbers(table).domain();
        return new Mapping(result, operand, function, table, false);
    }

    private static long @Nullable [] tabulate(Domain domain, LongUnaryOperator function, double rows) {
        return domain.width() > Math.min(MAX_TABLE_ENTRIES, FREE_TABLE_ENTRIES + rows / 2)
                ? null
                : LongStream.rangeClosed(domain.min(), domain.max())
                        .map(function)
                        .toArray();
    }

    @Override
    public long apply(long value) {
        return function.applyAsLong(value);
    }

    @Override
    public boolean keepsOrder() {
        return ascends;
    }

    @Override
    protected void compute(long[] in, int count, long[] out) {
        long min = operand.domain().min();
        long max = operand.domain().max();
        for (int i = 0; i < count; i++) {
            // The long under a NULL may lie anywhere.
            long value = in[i] < min || in[i] > max ? min : in[i];
            out[i] = table == null ? function.applyAsLong(value) : table[(int) (value - min)];
        }
    }
}
