package dev.biengine.accelerator.testing;

import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Columns whose bounds, widths and NULLs lie around the limits of packing. */
public final class RandomColumns {
    private static final long[] STARTS = {0, 1, -7, Long.MIN_VALUE, Long.MAX_VALUE - 3, 1L << 40};
    private static final int[] SPREAD_BITS = {0, 1, 2, 8, 11, 12, 23, 31, 32, 60, 61, 62, 63, 64};

    private RandomColumns() {}

    /** Values repeat, and the longs under NULLs are arbitrary. */
    public static Column next(Random random, int rows) {
        long start = STARTS[random.nextInt(STARTS.length)];
        int bits = SPREAD_BITS[random.nextInt(SPREAD_BITS.length)];
        long[] pool = new long[1 + random.nextInt(random.nextBoolean() ? 4 : rows + 1)];
        Arrays.setAll(pool, index -> index == 0 || bits == 0 ? start : start + (random.nextLong() >>> -bits));
        int nullsInFour = random.nextBoolean() ? 0 : 1 + random.nextInt(4);
        long[] values = new long[rows];
        boolean[] nulls = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            nulls[row] = random.nextInt(4) < nullsInFour;
            values[row] = nulls[row] ? random.nextLong() : pool[random.nextInt(pool.length)];
        }
        return Column.of(BuiltInType.BIGINT, Codec.WHOLE, values, nulls);
    }

    public static Relation relation(Random random, int rows) {
        return new Relation(
                rows,
                Stream.generate(() -> next(random, rows))
                        .limit(1 + random.nextInt(4))
                        .toList());
    }

    /** A row's values, with null for NULL. */
    public static List<Long> row(Relation relation, int row) {
        return relation.columns().stream()
                .map(column -> (Long) column.value(row))
                .toList();
    }
}
