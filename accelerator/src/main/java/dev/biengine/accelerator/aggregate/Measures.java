package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.plan.AggregateFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the accumulators of one aggregation, and runs them. */
final class Measures {
    /** A value for each group, which can be had once the groups are there. */
    @FunctionalInterface
    interface Result {
        /** The value, for a pipeline that scans the groups. */
        Expression of(Groups groups);
    }

    private final Pipeline rows;
    private final PackedKey key;
    private final boolean global;
    private final List<Supplier<Accumulator>> accumulators = new ArrayList<>();
    private final List<Expression> evaluated = new ArrayList<>();
    private final Map<Optional<Expression>, Result> counts = new HashMap<>();
    private boolean inOrder;

    Measures(Pipeline rows, List<Expression> keys, boolean global) {
        this.rows = rows;
        this.global = global;
        key = new PackedKey(keys.stream().map(KeyPart::of).toList());
        evaluated.addAll(key.words());
    }

    Pipeline rows() {
        return rows;
    }

    Result add(List<Expression> inputs, Supplier<Accumulator> accumulator) {
        int index = accumulators.size();
        accumulators.add(accumulator);
        evaluated.addAll(inputs);
        return groups -> new ArrayColumn(groups.measured().get(index));
    }

    /** Applies an accumulator to each of a group's values, or to each distinct one. */
    Result add(Expression input, boolean distinct, Function<Expression, Accumulator> accumulator) {
        double maxGroups = Math.max(1, Math.min((double) key.width(), rows.maxRows()));
        return add(
                List.of(input),
                () -> distinct ? Distinct.of(input, accumulator, maxGroups, rows) : accumulator.apply(input));
    }

    Result addForHost(AggregateFunction function, List<Expression> arguments) {
        inOrder = true;
        return add(
                arguments,
                () -> new HostAccumulator(function, arguments, rows.resources().memory()));
    }

    /** Counts the rows in which {@code counted} is not NULL, or all rows if it is null. */
    Result count(@Nullable Expression counted) {
        Expression nullable = counted != null && counted.domain().nullable() ? counted : null;
        return counts.computeIfAbsent(
                Optional.ofNullable(nullable), input -> add(input.stream().toList(), () -> new Count(nullable)));
    }

    /** Makes a result NULL for the groups in which {@code input} has no value. */
    Result nullIfEmpty(Expression input, Result result) {
        if (!global && !input.domain().nullable()) {
            return result;
        }
        Result count = count(input);
        return groups -> Choice.orNull(MatchTest.range(count.of(groups), 1, Long.MAX_VALUE), result.of(groups));
    }

    Groups run() {
        Supplier<GroupingSink> newSink = () -> new GroupingSink(
                key, global, accumulators.stream().map(Supplier::get).toList(), rows);
        List<GroupingSink> sinks = inOrder ? List.of(rows.runInOrder(newSink.get())) : rows.run(evaluated, newSink);
        GroupingSink largest = Collections.max(
                sinks, Comparator.comparingInt(sink -> sink.table().size()));
        for (GroupingSink sink : sinks) {
            if (sink != largest) {
                largest.merge(sink, rows.resources().statement());
            }
        }
        return new Groups(key, largest.table(), largest.finish());
    }
}
