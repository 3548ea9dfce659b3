package dev.biengine.accelerator.compile;

import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.Conditions;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Makes the compilers of one statement. */
public record Compilers(Host host, Subqueries subqueries) {
    public Compiler over(Flow flow) {
        return new Compiler(host, subqueries, flow.rows(), flow::column);
    }

    /** For conditions on one field that have no subquery. */
    public static Compiler forOneValue(Host host, Pipeline rows, Expression value) {
        return new Compiler(
                host,
                (subquery, operands, outer) -> {
                    throw new IllegalArgumentException("A subquery");
                },
                rows,
                field -> value);
    }

    public Site site(Pipeline rows) {
        return new Site(host, rows);
    }

    /** Keeps the rows that meet all conditions. Those that may be slow or fail see only what the others leave. */
    public Flow filter(Flow input, List<RexNode> conditions) {
        Flow flow = input;
        for (RexNode condition : conditions.stream()
                .sorted(Comparator.comparing(Conditions::isCorrelated).thenComparing(Conditions::callsHost))
                .toList()) {
            flow = flow.with(flow.rows().filter(over(flow).compile(condition)));
        }
        return flow;
    }
}
