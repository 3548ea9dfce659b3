package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.compile.CommonCodec;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of several inputs, one input after the other. */
final class UnionAll {
    private UnionAll() {}

    static Flow run(List<Flow> inputs) {
        List<Flow> parts = inputs.stream()
                .map(flow -> flow.hasTransientColumn() ? flow.stored() : flow)
                .toList();
        Flow first = parts.get(0);
        List<Integer> fields = IntStream.range(0, first.columns().size())
                .filter(field -> first.column(field) != Flow.UNUSED)
                .boxed()
                .toList();
        List<List<Expression>> alike = fields.stream()
                .map(field -> CommonCodec.of(
                        first.column(field).domain().type(),
                        parts.stream().map(part -> part.column(field)).toList(),
                        first.rows().resources()))
                .toList();
        Flow all = Pipeline.concatenate(parts.stream().map(Flow::rows).toList(), alike);
        // Large dictionaries are not merged, and storing their values gives them a common one.
        return (all.hasTransientColumn() ? all.stored() : all)
                .placedAt(fields, first.columns().size());
    }
}
