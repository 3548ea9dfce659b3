package dev.biengine.accelerator.sort;

import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ORDER BY, OFFSET and FETCH. */
public final class Sorting {
    private Sorting() {}

    /** Sorts and limits the rows. Columns that are only keys may be left out of {@code output}. */
    public static Flow run(Flow input, List<Expression> output, Order order, RowLimit limit) {
        List<SortKey> keys = new ArrayList<>(order.keys());
        keys.addAll(order.tieBreakers());
        Resources resources = input.rows().resources();
        Flow candidates = input.with(candidates(input, keys, order, limit));
        boolean stopsEarly = keys.isEmpty() && order.partition().isEmpty() && limit.reach() != RowLimit.ALL;
        Relation relation = stopsEarly
                ? Materializer.atLeast(limit.reach(), candidates.rows(), candidates.toStore())
                : Materializer.all(candidates.rows(), candidates.toStore());
        Flow stored = candidates.readFrom(relation);

        SortWords partition = SortWords.of(stored, order.partition());
        SortWords ties = SortWords.of(stored, order.withTies() ? order.keys() : List.of());
        SortWords rest = SortWords.of(stored, order.withTies() ? order.tieBreakers() : keys);
        int[] rows = RadixSort.order(partition.then(ties).then(rest), relation.rowCount(), resources);
        int[] kept = limit.equals(RowLimit.NONE)
                ? rows
                : keep(rows, partition.take(rows), order.withTies() ? ties.take(rows) : null, limit);

        Flow wanted = new Flow(input.rows(), output);
        List<Expression> storedColumns = candidates.toStore();
        List<Column> columns = wanted.toStore().stream()
                .map(column -> relation.column(storedColumns.indexOf(column)))
                .toList();
        return wanted.readFrom(new Relation(relation.rowCount(), columns).take(kept, resources));
    }

    private static Pipeline candidates(Flow input, List<SortKey> keys, Order order, RowLimit limit) {
        if (limit.fetch() == 0) {
            return input.rows().filter(Constant.of(false));
        }
        if (keys.isEmpty() || !order.partition().isEmpty()) {
            return input.rows();
        }
        SortKey first = keys.get(0);
        return TopBound.narrow(input.rows(), input.column(first.column()), first, limit.reach());
    }

    /** Applies the limit to each partition of the sorted rows. */
    private static int[] keep(int[] rows, SortWords partition, @Nullable SortWords ties, RowLimit limit) {
        int kept = 0;
        for (int start = 0, end; start < rows.length; start = end) {
            end = partition.endOfRun(start, rows.length);
            int from = start + (int) Math.min(limit.offset(), end - start);
            int to = start + limit.end(end - start);
            if (ties != null && to > from) {
                to = ties.endOfRun(to - 1, end);
            }
            System.arraycopy(rows, from, rows, kept, to - from);
            kept += to - from;
        }
        return Arrays.copyOf(rows, kept);
    }
}
