package dev.biengine.accelerator.storage.chunk;

import dev.biengine.accelerator.storage.Bounds;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.ValueType;

/**
 * The bounds of some rows, which are exact for those of a chunk.
 *
 * @param min larger than {@code max} if all rows are NULL
 */
public record Statistics(long min, long max, int nullCount) implements Bounds {
    public static final Statistics EMPTY = new Statistics(Long.MAX_VALUE, Long.MIN_VALUE, 0);

    public static Statistics of(Longs rows, int from, int to) {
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

    @Override
    public boolean hasNulls() {
        return nullCount > 0;
    }

    public boolean hasValues() {
        return min <= max;
    }

    public Statistics plus(Statistics other) {
        return new Statistics(Math.min(min, other.min), Math.max(max, other.max), nullCount + other.nullCount);
    }

    public Domain toDomain(ValueType type, Codec codec) {
        return new Domain(type, codec, hasValues() ? min : 0, hasValues() ? max : 0, hasNulls());
    }
}
