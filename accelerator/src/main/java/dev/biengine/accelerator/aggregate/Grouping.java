package dev.biengine.accelerator.aggregate;

import dev.biengine.accelerator.expression.Expression;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Groups a pipeline's rows, and feeds them to accumulators. */
final class Grouping {
    /** A hash table of this many batches' worth of groups outgrows the processor's cache. */
    private static final int CACHED_BATCHES = 128;

    /** How threads may share an accumulator's work. Each way allows those before it. */
    enum Parallelism {
        /** All rows come in order, on the statement's thread. */
        NONE,
        /** Each thread has an instance. They are merged, and finished on the statement's thread. */
        MERGED,
        /** Any thread may finish some groups, and their rows come in any order. */
        PARTITIONED
    }

    private final Pipeline rows;
    private final Resources resources;
    private final PackedKey key;
    private final boolean global;
    private final List<Supplier<Accumulator>> accumulators = new ArrayList<>();
    private final Set<Expression> evaluated = new LinkedHashSet<>();
    private Parallelism parallelism = Parallelism.PARTITIONED;

    /** Without keys there is exactly one group. */
    Grouping(Pipeline rows, List<Expression> keys) {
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

    boolean isGlobal() {
        return global;
    }

    /** Adds an accumulator that evaluates nothing but these inputs, and returns its number. */
    int add(List<Expression> inputs, Parallelism allowed, Supplier<Accumulator> accumulator) {
        parallelism = Collections.min(List.of(parallelism, allowed));
        evaluated.addAll(inputs);
        accumulators.add(accumulator);
        return accumulators.size() - 1;
    }

    Groups run() {
        int cachedGroups = CACHED_BATCHES * resources.batchRows();
        boolean partitionsIfLarge = parallelism == Parallelism.PARTITIONED
                && !KeyTable.suitsArray(key, rows.estimatedRows())
                && evaluated.size() <= PartitioningSink.MAX_INPUTS
                && evaluated.stream().noneMatch(input -> input.domain().isTransient());
        try (QueryMemory tables = resources.statement().newStage()) {
            return new Groups(
                    key,
                    runInOneTable(partitionsIfLarge ? cachedGroups : Integer.MAX_VALUE, tables)
                            .finish(resources));
        } catch (GroupingSink.TooManyGroups e) {
            return new Groups(key, runInPartitions());
        }
    }

    /** Each thread groups its own rows, and the tables are merged. */
    GroupingSink runInOneTable(int maxGroups, QueryMemory memory) {
        Supplier<GroupingSink> newSink =
                () -> newSink(KeyTable.forKey(key, rows.estimatedRows(), memory), maxGroups, memory);
        List<GroupingSink> sinks = parallelism == Parallelism.NONE
                ? List.of(rows.runInOrder(newSink.get()))
                : rows.run(evaluated, newSink);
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
                    try (QueryMemory memory = resources.statement().newStage()) {
                        KeyTable table = KeyTable.hashed(
                                key.words().size(), Math.min(rowCount, CACHED_BATCHES * resources.batchRows()), memory);
                        GroupingSink sink = newSink(table, Integer.MAX_VALUE, memory);
                        spread.forEach(source -> source.replay(part, frame, sink));
                        parts[part] = sink.finish(resources);
                    }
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
