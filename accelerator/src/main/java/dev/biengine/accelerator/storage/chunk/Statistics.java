package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;

/**
 * The exact bounds of some rows.
 *
 * @param min larger than {@code max} if all rows are NULL
 */
public record Statistics(long min, long max, int nullCount) {
    public static final Statistics EMPTY = new Statistics(Long.MAX_VALUE, Long.MIN_VALUE, 0);

    static Statistics of(Longs rows, int from, int to) {
        long[] values = rows.values();
        boolean[] nulls = rows.nulls();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        int nullCount = 0;
        for (int row = from; row < to; row++) {
            if (nulls[row]) {
                nullCount++;
            } else {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return new Statistics(min, max, nullCount);
    }

    public boolean hasValues() {
        return min <= max;
    }

    public Statistics plus(Statistics other) {
        return new Statistics(Math.min(min, other.min), Math.max(max, other.max), nullCount + other.nullCount);
    }

    public Domain toDomain(ValueType type, Codec codec) {
        return new Domain(type, codec, hasValues() ? min : 0, hasValues() ? max : 0, nullCount > 0);
    }
}
