package dev.biengine.accelerator.execution;

import com.google.common.base.Suppliers;
import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.join.JoinKey;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.value.Column;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says that a join has no use for rows whose field equals no value of another input's column. Any node may drop such
 * rows, and none must.
 *
 * @param otherValues reads the other column, once for all the groupings that the hint reaches
 */
record KeyHint(int field, Pipeline otherRows, Expression otherColumn, Supplier<Column> otherValues) {
    /** Reading the other input once more pays if it has this many times fewer rows. */
    private static final int LOPSIDED = 4;

    KeyHint(int field, Pipeline otherRows, Expression otherColumn) {
        this(field, otherRows, otherColumn, Suppliers.memoize(() -> Materializer.column(otherRows, otherColumn)));
    }

    KeyHint forField(int other) {
        return new KeyHint(other, otherRows, otherColumn, otherValues);
    }

    /** Filters rows by the column that becomes the field, if that is cheap and drops enough of them. */
    Pipeline narrow(Pipeline rows, Expression column, Compilers compilers) {
        Column keys = column.domain().isCanonical() && !otherColumn.domain().isTransient() ? keysFor(rows) : null;
        JoinKey key = keys == null ? null : JoinKey.withoutHost(column, keys, false, compilers.site(rows));
        Expression filter = key == null ? null : key.tryFilter(rows);
        return filter == null || (filter instanceof MatchTest test && !test.isSelective()) ? rows : rows.filter(filter);
    }

    /** At least the other input's keys; null if they cost too much beside these rows. */
    private @Nullable Column keysFor(Pipeline rows) {
        if (otherRows.sourceRows() > rows.sourceRows()) {
            return null;
        }
        if (otherRows.estimatedRows() * LOPSIDED < rows.estimatedRows()) {
            return otherValues.get();
        }
        return otherColumn instanceof ArrayColumn stored ? stored.column() : null;
    }
}
