package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.AggregateFunction;
import java.util.ArrayList;
import java.util.List;

/** GROUP BY and DISTINCT. */
public final class Aggregation {
    /** An aggregate function over some expressions. */
    public record Call(AggregateFunction function, List<Expression> arguments) {}

    private Aggregation() {}

    /**
     * Groups the rows, in no particular order. Without keys there is exactly one group.
     *
     * @return the keys, and then the calls' results
     */
    public static Flow run(Pipeline rows, List<Expression> keys, List<Call> calls) {
        if (keys.stream().anyMatch(key -> key.domain().isTransient())
                || keys.stream().anyMatch(key -> Canonical.awaitsRanking(key.domain()))
                || calls.stream().anyMatch(Aggregation::comparesHostValues)) {
            return runEncoded(rows, keys, calls);
        }
        return runOnCodes(rows, keys, calls);
    }

    private static Flow runOnCodes(Pipeline rows, List<Expression> keys, List<Call> calls) {
        try {
            return run(rows, keys, calls, rows.resources().exactSums());
        } catch (NeedsHost e) {
            return run(rows, keys, calls, true);
        }
    }

    private static Flow run(Pipeline rows, List<Expression> keys, List<Call> calls, boolean exactlyByHost) {
        NarrowedKeys narrowed = new NarrowedKeys(
                keys.stream()
                        .map(key -> Canonical.forEquality(key, rows.resources()))
                        .toList(),
                rows);
        Grouping grouping = new Grouping(rows, narrowed.narrowed());
        Measures measures = new Measures(grouping);
        AggregateKernels kernels = new AggregateKernels(measures, rows, exactlyByHost);
        List<Measures.Result> results = new ArrayList<>();
        for (Expression key : keys) {
            results.add(
                    key.domain().isCanonical()
                            ? groups -> narrowed.restore(key, groups.keys())
                            : measures.addShared(key));
        }
        calls.forEach(call -> results.add(kernels.add(call.function(), call.arguments())));
        Groups groups = grouping.run();
        return new Flow(
                Pipeline.over(groups.size(), rows.resources()),
                results.stream().map(result -> result.of(groups)).toList());
    }

    private static boolean comparesHostValues(Call call) {
        AggregateFunction function = call.function();
        return (function.kind() == AggregateFunction.Kind.SHARED
                        || (function.kind() == AggregateFunction.Kind.COUNT && function.distinct())
                        || (function.distinct()
                                && call.arguments().size() == 1
                                && call.arguments().get(0).domain().isWide()))
                && call.arguments().get(0).domain().isTransient();
    }

    /** Host values cannot be keys, and storing them gives them a codec. It also shows how many rows there are to rank. */
    private static Flow runEncoded(Pipeline rows, List<Expression> keys, List<Call> calls) {
        List<Expression> inputs = new ArrayList<>(keys);
        calls.forEach(call -> inputs.addAll(call.arguments()));
        Flow stored = new Flow(rows, inputs).stored();
        List<Call> storedCalls = new ArrayList<>();
        int next = keys.size();
        for (Call call : calls) {
            int end = next + call.arguments().size();
            storedCalls.add(new Call(call.function(), stored.columns().subList(next, end)));
            next = end;
        }
        List<Expression> storedKeys = stored.columns().subList(0, keys.size()).stream()
                .map(key -> Canonical.awaitsRanking(key.domain())
                        ? new ArrayColumn(
                                Canonical.cheapToRank(Materializer.column(stored.rows(), key), rows.resources()))
                        : key)
                .toList();
        return runOnCodes(stored.rows(), storedKeys, storedCalls);
    }
}
