package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.storage.Match;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tests whether a long is among a column's. The column's NULLs are ignored, and the test of NULL is NULL. */
public final class KeySet {
    private static final long MAX_BITS = 1L << 30;
    private static final int FREE_BITS = 1 << 16;
    private static final int BITS_PER_MEMBER = 256;
    private static final int BITS_PER_TESTED_ROW = 4;

    private KeySet() {}

    public static Expression test(Expression tested, Column members, Pipeline rows) {
        Expression dense = tryBitmap(tested, members, rows);
        if (dense != null) {
            return dense;
        }
        long[] present = IntStream.range(0, members.size())
                .filter(row -> !members.isNull(row))
                .mapToLong(row -> members.values()[row])
                .toArray();
        KeyLookup table = RowIndex.of(
                        new long[][] {present},
                        present.length,
                        rows.resources().statement(),
                        rows.resources().memory())
                .lookup();
        return Choice.orNull(NullTest.isNotNull(tested), NullTest.isNotNull(new KeyNumber(List.of(tested), table)));
    }

    /** The test by a bitmap or a range, which a scan can apply; null if the members lie too far apart. */
    public static @Nullable Expression tryBitmap(Expression tested, Column members, Pipeline rows) {
        long low = Math.max(tested.domain().min(), members.domain().min());
        long high = Math.min(tested.domain().max(), members.domain().max());
        if (low > high) {
            return MatchTest.range(tested, 0, -1);
        }
        if (!isDense((double) high - low + 1, members.size(), rows)) {
            return null;
        }
        Domain all = tested.domain();
        // A bit for every value that can be tested spares the scan a test of the bounds.
        boolean spansAll = all.width() <= Math.min(MAX_BITS, rows.sourceRows());
        long origin = spansAll ? all.min() : low;
        return MatchTest.of(tested, Match.ofBits(origin, bitmap(members, origin, spansAll ? all.max() : high, rows)));
    }

    /** Whether a bitmap of this width costs little beside the members and the rows that will be tested. */
    public static boolean isDense(double width, int members, Pipeline rows) {
        double affordable =
                FREE_BITS + (double) BITS_PER_MEMBER * members + (double) BITS_PER_TESTED_ROW * rows.sourceRows();
        return width <= Math.min(MAX_BITS, affordable);
    }

    /** Sets bit {@code value - low} for each of the column's values between the bounds. */
    public static long[] bitmap(Column members, long low, long high, Pipeline rows) {
        int words = (int) ((high - low) >>> 6) + 1;
        rows.resources().memory().reserve((long) Long.BYTES * words);
        long[] bits = new long[words];
        long[] values = members.values();
        for (int row = 0; row < values.length; row++) {
            long value = values[row];
            if (value >= low && value <= high && !members.isNull(row)) {
                bits[(int) ((value - low) >>> 6)] |= 1L << (value - low);
            }
        }
        return bits;
    }
}
