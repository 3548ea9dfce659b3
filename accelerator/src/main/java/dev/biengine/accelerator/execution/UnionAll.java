package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.compile.CommonCodec;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of several inputs, one input after the other. */
final class UnionAll {
    private UnionAll() {}

    static Flow run(List<Flow> inputs) {
        List<Flow> parts = inputs.stream()
                .map(flow -> flow.columns().stream()
                                .anyMatch(column -> column.domain().isBoxed())
                        ? flow.stored()
                        : flow)
                .toList();
        List<Expression> columns = new ArrayList<>(parts.get(0).columns());
        int[] fields = IntStream.range(0, columns.size())
                .filter(field -> columns.get(field) != Flow.UNUSED)
                .toArray();
        List<List<Expression>> alike = Arrays.stream(fields)
                .mapToObj(field -> CommonCodec.of(
                        columns.get(field).domain().type(),
                        parts.stream().map(part -> part.column(field)).toList()))
                .toList();
        Relation all = Materializer.concatenated(IntStream.range(0, parts.size())
                .mapToObj(part -> new Flow(
                        parts.get(part).rows(),
                        alike.stream().map(values -> values.get(part)).toList()))
                .toList());
        for (int i = 0; i < fields.length; i++) {
            columns.set(fields[i], new ArrayColumn(all.column(i)));
        }
        return new Flow(all.scan(parts.get(0).rows().resources()), columns);
    }
}
