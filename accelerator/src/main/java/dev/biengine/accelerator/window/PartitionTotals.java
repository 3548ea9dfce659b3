package dev.biengine.accelerator.window;

import dev.biengine.accelerator.aggregate.Aggregation;
import dev.biengine.accelerator.aggregate.Combinations;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Gather;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Aggregates over whole partitions need no sort: they are a grouping, in which each row looks its group up. */
final class PartitionTotals {
    private PartitionTotals() {}

    static boolean appliesTo(Window window) {
        return window.order().isEmpty()
                && window.calls().stream()
                        .allMatch(
                                call -> call.aggregate() != null && call.frame().isWholePartition());
    }

    static Flow run(Flow input, Window window) {
        Flow flow = input.storedUnlessCheap();
        Pipeline rows = flow.rows();
        Expression partition = Combinations.ofEqual(flow, window.partition()).numberOfRow();
        Flow groups = Aggregation.run(
                rows,
                List.of(partition),
                window.calls().stream()
                        .map(call -> new Aggregation.Call(
                                Objects.requireNonNull(call.aggregate()), flow.columns(call.arguments())))
                        .toList());
        Relation totals = Materializer.all(groups.rows(), groups.columns());
        int[] rowOfPartition = new int[totals.rowCount()];
        for (int row = 0; row < rowOfPartition.length; row++) {
            rowOfPartition[(int) totals.column(0).values()[row]] = row;
        }
        Relation byPartition =
                totals.take(rowOfPartition.length == 0 ? new int[] {Column.NO_ROW} : rowOfPartition, rows.resources());
        List<Expression> columns = new ArrayList<>(flow.columns());
        byPartition.columns().stream().skip(1).forEach(total -> columns.add(new Gather(partition, 0, total)));
        return new Flow(rows, columns);
    }
}
