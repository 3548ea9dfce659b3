package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.aggregate.Grouping.Parallelism;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.pipeline.Pipeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds accumulators to a grouping, and makes expressions of their results. */
final class Measures {

    /** A value for each group, which can be had once the groups are there. */
    @FunctionalInterface
    interface Result {
        /** The value, for a pipeline that scans the groups. */
        Expression of(Groups groups);
    }

    private final Grouping grouping;
    private final Pipeline rows;
    private final Map<Optional<Expression>, Result> counts = new HashMap<>();

    Measures(Grouping grouping) {
        this.grouping = grouping;
        rows = grouping.rows();
    }

    /** Adds an accumulator that evaluates nothing but these inputs. */
    Result add(List<Expression> inputs, Parallelism allowed, Supplier<Accumulator> accumulator) {
        int index = grouping.add(inputs, allowed, accumulator);
        return groups -> new ArrayColumn(groups.measured(index));
    }

    /** Applies an accumulator to each of a group's values, or to each distinct one. */
    Result add(Expression input, boolean distinct, Function<Expression, Accumulator> accumulator) {
        double maxGroups = Math.max(1, Math.min((double) grouping.key().width(), rows.maxRows()));
        return add(
                List.of(input),
                Parallelism.PARTITIONED,
                () -> distinct ? Distinct.of(input, accumulator, maxGroups, rows) : accumulator.apply(input));
    }

    Result addShared(Expression value) {
        Expression canonical = Canonical.forEquality(value, rows.resources());
        // Partitions forget which row came first.
        Parallelism allowed = canonical == value ? Parallelism.PARTITIONED : Parallelism.MERGED;
        return add(List.of(value, canonical), allowed, () -> new SharedValue(value, canonical));
    }

    /** Counts the rows in which {@code counted} is not NULL, or all rows if it is null. */
    Result count(@Nullable Expression counted) {
        Expression nullable = counted != null && counted.domain().nullable() ? counted : null;
        return counts.computeIfAbsent(
                Optional.ofNullable(nullable),
                input -> add(input.stream().toList(), Parallelism.PARTITIONED, () -> new Count(nullable)));
    }

    /** Makes a result NULL for the groups in which {@code input} has no value. */
    Result nullIfEmpty(Expression input, Result result) {
        if (!grouping.isGlobal() && !input.domain().nullable()) {
            return result;
        }
        Result count = count(input);
        return groups -> Choice.orNull(MatchTest.range(count.of(groups), 1, Long.MAX_VALUE), result.of(groups));
    }
}
