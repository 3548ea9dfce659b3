package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.expression.Retyped;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.Domain;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a key that is looked up in a small table of far-apart values, such as the first days of months, to the value's
 * place among them. Grouping can then use an array.
 */
final class DenseCodes {
    private static final int MIN_SPREAD = 4;
    private static final int MAX_TABLE_ROWS = 1 << 16;

    private DenseCodes() {}

    static Expression of(Expression key) {
        Gather gather = narrowable(key);
        if (gather == null) {
            return key;
        }
        Column table = gather.table();
        long[] distinct = distinctValues(table);
        long[] places = new long[table.size()];
        Arrays.setAll(places, row -> Math.max(0, Arrays.binarySearch(distinct, table.values()[row])));
        Column codes = Column.of(BuiltInType.BIGINT, Codec.WHOLE, places, table.nulls());
        Expression narrowed = new Gather(gather.index(), gather.base(), codes);
        return Retyped.of(narrowed, narrowed.domain().withNullable(key.domain().nullable()));
    }

    /** The key's own values again, from what {@link #of} made of them. */
    static Expression restore(Expression key, Expression narrowed) {
        Gather gather = narrowable(key);
        if (gather == null) {
            return narrowed;
        }
        Domain domain = key.domain();
        return new Gather(narrowed, 0, Column.of(domain.type(), domain.codec(), distinctValues(gather.table()), null));
    }

    private static @Nullable Gather narrowable(Expression key) {
        return key.source() instanceof Gather gather
                        && Canonical.isCanonical(key.domain())
                        && gather.table().size() <= MAX_TABLE_ROWS
                        && key.domain().width() / MIN_SPREAD > gather.table().size()
                ? gather
                : null;
    }

    private static long[] distinctValues(Column table) {
        long[] sorted = table.values().clone();
        Arrays.sort(sorted);
        int count = 0;
        for (long value : sorted) {
            if (count == 0 || value != sorted[count - 1]) {
                sorted[count++] = value;
            }
        }
        return Arrays.copyOf(sorted, count);
    }
}
