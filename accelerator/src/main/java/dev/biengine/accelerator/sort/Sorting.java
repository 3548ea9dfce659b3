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

/** ORDER BY, OFFSET and FETCH. */
public final class Sorting {
    private static final int NO_TIES = Integer.MAX_VALUE;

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
        Sorted sorted = RadixSort.order(partition.then(ties).then(rest), relation.rowCount(), resources);
        int[] kept = limit.equals(RowLimit.NONE)
                ? sorted.rows()
                : keep(sorted, partition.size(), order.withTies() ? partition.size() + ties.size() : NO_TIES, limit);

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
        return TopBound.narrow(input, order.withTies() ? order.keys() : keys, limit.reach());
    }

    /** Applies the limit to each partition. Rows that tie with the last kept one on {@code tieWords} are kept too. */
    private static int[] keep(Sorted sorted, int partitionWords, int tieWords, RowLimit limit) {
        int[] rows = sorted.rows();
        int kept = 0;
        for (int start = 0, end; start < rows.length; start = end) {
            end = sorted.endOfRun(start, partitionWords);
            int from = start + (int) Math.min(limit.offset(), end - start);
            int to = start + limit.end(end - start);
            if (to > from) {
                to = sorted.endOfRun(to - 1, tieWords);
            }
            System.arraycopy(rows, from, rows, kept, to - from);
            kept += to - from;
        }
        return Arrays.copyOf(rows, kept);
    }
}
