package dev.biengine.accelerator.window;

import dev.biengine.accelerator.aggregate.Combinations;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.value.Column;
import java.util.List;

/** COUNT(DISTINCT) over frames without an exclusion. */
final class DistinctCounts extends SlidingRange {
    private final Column valueNumbers;
    private final int[] occurrences;
    private int distinct;

    private DistinctCounts(Column valueNumbers, SortedRows rows) {
        super(rows);
        this.valueNumbers = valueNumbers;
        occurrences = new int[(int) valueNumbers.domain().max() + 1];
    }

    static long[] compute(Column values, SortedRows rows, Frames frames) {
        Expression value =
                Canonical.forEquality(new ArrayColumn(values), rows.scan().resources());
        Expression number = Combinations.of(rows.scan(), List.of(value)).numberOfRow();
        DistinctCounts counts = new DistinctCounts(
                Materializer.column(rows.scan(), Choice.orNull(NullTest.isNotNull(value), number)), rows);
        return frames.eachInOrder((bounds, count) -> {
            if (count == 0) {
                return 0;
            }
            counts.moveTo(bounds);
            return counts.distinct;
        });
    }

    @Override
    void change(int position, int step) {
        if (!valueNumbers.isNull(position)) {
            int value = (int) valueNumbers.values()[position];
            int before = occurrences[value];
            occurrences[value] += step;
            distinct += Integer.signum(occurrences[value]) - Integer.signum(before);
        }
    }
}
