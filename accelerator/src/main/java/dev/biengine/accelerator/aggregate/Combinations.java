package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.key.KeyNumber;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import java.util.List;

/**
 * The distinct combinations of some values in a pipeline's rows, numbered from zero. Values that are equal but differ
 * in form stay apart.
 *
 * @param values the combinations, for a pipeline that scans {@code size} rows
 * @param numberOfRow the number of each row's combination, for the pipeline that they came from
 */
public record Combinations(int size, List<Expression> values, Expression numberOfRow) {
    /** None of the values is transient. */
    public static Combinations of(Pipeline rows, List<Expression> values) {
        Grouping grouping = new Grouping(rows, values);
        GroupingSink sink =
                grouping.runInOneTable(Integer.MAX_VALUE, rows.resources().memory());
        Groups groups = new Groups(grouping.key(), sink.finish(rows.resources()));
        return new Combinations(
                groups.size(), groups.keys(), new KeyNumber(groups.key().words(), sink.table()));
    }

    /** As {@link #of}, for some of a flow's columns, in which equal values are one whatever their form. */
    public static Combinations ofEqual(Flow flow, List<Integer> columns) {
        return of(
                flow.rows(),
                flow.columns(columns).stream()
                        .map(key -> Canonical.forEquality(key, flow.rows().resources()))
                        .toList());
    }
}
