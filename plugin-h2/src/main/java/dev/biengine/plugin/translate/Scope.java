package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.plugin.bound.ColumnReference;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.h2.expression.Expression;
import org.jspecify.annotations.Nullable;

/** Says which fields of a plan hold the columns, and the expressions that have been computed already. */
final class Scope {
    private final Map<ColumnReference, RexNode> columns = new HashMap<>();
    private final IdentityHashMap<Expression, RexNode> computed = new IdentityHashMap<>();

    void bind(ColumnReference column, RexNode value) {
        columns.put(column, value);
    }

    void bind(Expression expression, RexNode value) {
        computed.put(expression, value);
    }

    /** The same columns, for a plan in which their fields lie {@code offset} further right. */
    void bindShifted(Scope other, int offset) {
        other.columns.forEach((column, value) -> columns.put(column, RexUtil.shift(value, offset)));
    }

    RexNode column(ColumnReference column) {
        RexNode value = columns.get(column);
        if (value == null) {
            throw DeclinedException.unsupported("The reference to "
                    + column.column().getName() + " of an outer query, or from outside a nested join,");
        }
        return value;
    }

    @Nullable
    RexNode computed(Expression expression) {
        return computed.get(expression);
    }
}
