package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.compile.CommonCodec;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.value.Column;
import java.util.ArrayList;
import java.util.List;

/** The rows of several inputs, one input after the other. */
final class UnionAll {
    private UnionAll() {}

    static Flow run(List<Flow> inputs) {
        Resources resources = inputs.get(0).rows().resources();
        List<Flow> stored = inputs.stream().map(Flow::stored).toList();
        long rowCount =
                stored.stream().mapToLong(flow -> flow.rows().sourceRows()).sum();
        List<Expression> columns = new ArrayList<>();
        for (int field = 0; field < stored.get(0).columns().size(); field++) {
            if (stored.get(0).column(field) == Flow.UNUSED) {
                columns.add(Flow.UNUSED);
            } else {
                resources.memory().reserve(Long.BYTES * rowCount);
                columns.add(new ArrayColumn(concatenate(stored, field)));
            }
        }
        return new Flow(Pipeline.over(Math.toIntExact(rowCount), resources), columns);
    }

    private static Column concatenate(List<Flow> inputs, int field) {
        List<Expression> values =
                inputs.stream().map(flow -> flow.column(field)).toList();
        List<Flow> parts = new ArrayList<>();
        for (Expression value : CommonCodec.of(values.get(0).domain().type(), values)) {
            parts.add(new Flow(inputs.get(parts.size()).rows(), List.of(value)));
        }
        return Materializer.concatenated(parts).column(0);
    }
}
