package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.MatchTest;
import dev.biengine.accelerator.key.Canonical;
import dev.biengine.accelerator.key.KeyPart;
import dev.biengine.accelerator.key.KeyTable;
import dev.biengine.accelerator.key.PackedKey;
import dev.biengine.accelerator.key.Partitions;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Relation;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.QueryMemory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the accumulators of one aggregation, and runs them. */
final class Measures {
    /** A hash table of this many batches' worth of groups outgrows the processor's cache. */
    private static final int CACHED_BATCHES = 128;

    /** A value for each group, which can be had once the groups are there. */
    @FunctionalInterface
    interface Result {
        /** The value, for a pipeline that scans the groups. */
        Expression of(Groups groups);
    }

    private final Pipeline rows;
    private final Resources resources;
    private final PackedKey key;
    private final boolean global;
    private final List<Supplier<Accumulator>> accumulators = new ArrayList<>();
    private final Set<Expression> evaluated = new LinkedHashSet<>();
    private final Map<Optional<Expression>, Result> counts = new HashMap<>();
    private boolean needsOneThread;
    private boolean mayPartition = true;

    /** Without keys there is exactly one group. */
    Measures(Pipeline rows, List<Expression> keys) {
        this.rows = rows;
        resources = rows.resources();
        global = keys.isEmpty();
        key = new PackedKey(keys.stream().map(KeyPart::of).toList());
        evaluated.addAll(key.words());
    }

    Pipeline rows() {
        return rows;
    }

    PackedKey key() {
        return key;
    }

    /** Adds an accumulator that evaluates nothing but these inputs. */
    Result add(List<Expression> inputs, Supplier<Accumulator> accumulator) {
        int index = accumulators.size();
        accumulators.add(accumulator);
        evaluated.addAll(inputs);
        return groups -> new ArrayColumn(groups.measured(index));
    }

    /** Applies an accumulator to each of a group's values, or to each distinct one. */
    Result add(Expression input, boolean distinct, Function<Expression, Accumulator> accumulator) {
        double maxGroups = Math.max(1, Math.min((double) key.width(), rows.maxRows()));
        return add(
                List.of(input),
                () -> distinct ? Distinct.of(input, accumulator, maxGroups, rows) : accumulator.apply(input));
    }

    Result addShared(Expression value) {
        Expression canonical = Canonical.forEquality(value, resources);
        // Partitions forget which row came first.
        mayPartition &= canonical == value;
        return add(List.of(value, canonical), () -> new SharedValue(value, canonical));
    }

    /** Adds an accumulator whose result needs the host, and so the statement's thread. */
    Result addUnpartitioned(Expression input, Supplier<Accumulator> accumulator) {
        mayPartition = false;
        return add(List.of(input), accumulator);
    }

    /** Adds an accumulator that cannot be merged, and gets all rows in order on the statement's thread. */
    Result addInOrder(List<Expression> inputs, Supplier<Accumulator> accumulator) {
        needsOneThread = true;
        mayPartition = false;
        return add(inputs, accumulator);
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
        int cachedGroups = CACHED_BATCHES * resources.batchRows();
        boolean partitionsIfLarge = mayPartition
                && !KeyTable.suitsArray(key, rows.estimatedRows())
                && evaluated.size() <= PartitioningSink.MAX_INPUTS
                && evaluated.stream().noneMatch(input -> input.domain().isBoxed());
        try {
            return new Groups(
                    key,
                    runInOneTable(partitionsIfLarge ? cachedGroups : Integer.MAX_VALUE)
                            .finish(resources));
        } catch (GroupingSink.TooManyGroups e) {
            return new Groups(key, runInPartitions());
        }
    }

    /** Each thread groups its own rows, and the tables are merged. */
    GroupingSink runInOneTable(int maxGroups) {
        QueryMemory memory = resources.memory();
        Supplier<GroupingSink> newSink =
                () -> newSink(KeyTable.forKey(key, rows.estimatedRows(), memory), maxGroups, memory);
        List<GroupingSink> sinks =
                needsOneThread ? List.of(rows.runInOrder(newSink.get())) : rows.run(evaluated, newSink);
        GroupingSink largest = Collections.max(
                sinks, Comparator.comparingInt(sink -> sink.table().size()));
        for (GroupingSink sink : sinks) {
            if (sink != largest) {
                largest.merge(sink, resources.statement());
            }
        }
        return largest;
    }

    /** The rows are first spread by key, so that each part has a small table of its own and nothing is merged. */
    private Relation runInPartitions() {
        List<Expression> inputs = List.copyOf(evaluated);
        List<PartitioningSink> spread = rows.run(inputs, () -> new PartitioningSink(key.words(), inputs, resources));
        Relation[] parts = new Relation[Partitions.COUNT];
        resources
                .statement()
                .forEach(parts.length, Integer.MAX_VALUE, () -> resources.newFrame(rows.maxRows()), (frame, part) -> {
                    int rowCount = spread.stream()
                            .mapToInt(sink -> sink.rowCount(part))
                            .sum();
                    try (QueryMemory memory = new QueryMemory()) {
                        KeyTable table = KeyTable.hashed(
                                key.words().size(), Math.min(rowCount, CACHED_BATCHES * resources.batchRows()), memory);
                        GroupingSink sink = newSink(table, Integer.MAX_VALUE, memory);
                        spread.forEach(source -> source.replay(part, frame, sink));
                        parts[part] = sink.finish(resources);
                    }
                    resources
                            .memory()
                            .reserve((long) Long.BYTES
                                    * parts[part].rowCount()
                                    * parts[part].columns().size());
                });
        return Relation.concatenate(List.of(parts), resources);
    }

    private GroupingSink newSink(KeyTable table, int maxGroups, QueryMemory memory) {
        return new GroupingSink(
                global ? List.of() : key.words(),
                table,
                accumulators.stream().map(Supplier::get).toList(),
                maxGroups,
                memory);
    }
}
