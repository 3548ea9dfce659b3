package dev.biengine.accelerator.storage;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.value.Domain;

/**
 * Some consecutive segments of a table, by the places of their rows.
 *
 * @param from the number of visible rows before them
 */
public record RowRange(TableSnapshot table, long from, long to) implements TableSnapshot {
    @Override
    public long estimatedRowCount() {
        return to - from;
    }

    /** Throws {@link DeclinedException} if the table has been cut into other segments meanwhile. */
    @Override
    public TableData load(int[] columns, SegmentPruner pruner, StatementContext context) {
        SegmentPruner narrowed = new SegmentPruner() {
            @Override
            public boolean mayMatch(int column, Domain values) {
                return pruner.mayMatch(column, values);
            }

            @Override
            public boolean tests(int column) {
                return pruner.tests(column);
            }

            @Override
            public boolean wantsRows(long first, long end) {
                boolean overlaps = first < to && end > from;
                if (overlaps && (first < from || end > to)) {
                    throw DeclinedException.tooLarge("A table left the cache while it was read in parts");
                }
                return overlaps;
            }
        };
        return table.load(columns, narrowed, context);
    }
}
