package dev.biengine.plugin.choice;

import java.util.List;
import org.h2.expression.Expression;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one column that an index could serve.
 *
 * @param values what the column is compared with; null if that is known only while the query runs
 * @param list the subquery of IN
 * @param needs a bit for each source that must have been read for the value to be known
 * @param condition the bit of the condition that it is part of
 */
record Restriction(
        int column,
        Kind kind,
        @Nullable List<Expression> values,
        @Nullable Outline list,
        long needs,
        long condition) {
    enum Kind {
        EQUAL,
        IN,
        LOWER,
        UPPER
    }

    /** As H2 pushes it into a view or a derived table. */
    Restriction pushedTo(int innerColumn) {
        return new Restriction(innerColumn, kind, values, list, 0, Long.MIN_VALUE);
    }

    boolean isUsableAfter(long sourcesRead) {
        return (needs & ~sourcesRead) == 0;
    }
}
