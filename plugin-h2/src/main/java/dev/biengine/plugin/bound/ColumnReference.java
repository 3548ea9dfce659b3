package dev.biengine.plugin.bound;

import org.h2.table.Column;
import org.h2.table.TableFilter;

/** A column of one item of some FROM. */
public record ColumnReference(TableFilter filter, int columnId) {
    public Column column() {
        return filter.getTable().getColumn(columnId);
    }
}
