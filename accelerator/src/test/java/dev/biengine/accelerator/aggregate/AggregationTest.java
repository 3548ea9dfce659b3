package dev.biengine.accelerator.aggregate;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.aggregate.Grouping.Parallelism;
import dev.biengine.accelerator.expression.ArrayColumn;
import dev.biengine.accelerator.expression.Frame;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Materializer;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.value.Column;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The ways of grouping, each where it is meant to be taken. */
class AggregationTest {
    private static final int ROWS = 10_000;

    private final QueryMemory memory = MemoryHost.memory();

    @AfterEach
    void release() {
        memory.close();
    }

    @Test
    void aFewWideKeysShareOneTableAndManyAreSpreadOverPartitions() {
        // One table numbers the keys as they come, and partitions do not.
        assertThat(distinct(row -> row % 50 * 100_000)).hasSize(50).isSorted();
        long[] many = distinct(row -> row * 100_000);
        long[] inOrder = numbers(ROWS, row -> row * 100_000).values();
        assertThat(many).isNotEqualTo(inOrder);
        assertThat(Arrays.stream(many).sorted().toArray()).isEqualTo(inOrder);
    }

    @Test
    void aBatchThatIsOneRunOfAKeyIsAddedAtOnce() {
        Set<String> calls = new HashSet<>();
        count(MemoryHost.resources(memory), row -> row / (ROWS / 2), calls::add);
        assertThat(calls).containsExactly("run");
    }

    @Test
    void eachThreadGroupsItsOwnRowsAndTheTablesAreMerged() {
        Settings settings = new Settings(100, MemoryHost.BATCH_ROWS, 2);
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Phaser bothStarted = new Phaser(2);
        Set<String> calls = ConcurrentHashMap.newKeySet();
        StatementContext statement = new StatementContext(settings, MemoryGovernor.shared(), Cancellation.NEVER);
        try (QueryMemory stage = statement.newStage()) {
            Resources resources = new Resources(statement, stage, false, false);
            long[] counts = count(resources, row -> row % 4, call -> {
                calls.add(call);
                if (threads.add(Thread.currentThread())) {
                    bothStarted.arriveAndAwaitAdvance();
                }
            });
            assertThat(counts).hasSize(4).containsOnly(ROWS / 4);
        }
        assertThat(threads).hasSize(2);
        assertThat(calls).containsExactlyInAnyOrder("rows", "merge");
    }

    private long[] distinct(IntUnaryOperator key) {
        Flow groups = Aggregation.run(
                Pipeline.over(ROWS, MemoryHost.resources(memory)),
                List.of(new ArrayColumn(numbers(ROWS, key))),
                List.of());
        return Materializer.column(groups.rows(), groups.column(0)).values();
    }

    private static long[] count(Resources resources, IntUnaryOperator key, Consumer<String> calls) {
        Grouping grouping = new Grouping(Pipeline.over(ROWS, resources), List.of(new ArrayColumn(numbers(ROWS, key))));
        grouping.add(List.of(), Parallelism.PARTITIONED, () -> new WatchedCount(new Count(null), calls));
        return grouping.run().measured(0).values();
    }

    private record WatchedCount(Count count, Consumer<String> calls) implements Accumulator {
        @Override
        public void resize(int capacity) {
            count.resize(capacity);
        }

        @Override
        public void add(Frame frame, int[] groups) {
            calls.accept("rows");
            count.add(frame, groups);
        }

        @Override
        public void addToOneGroup(Frame frame, int[] groups) {
            calls.accept("run");
            count.addToOneGroup(frame, groups);
        }

        @Override
        public void merge(Accumulator other, int[] groups) {
            calls.accept("merge");
            count.merge(((WatchedCount) other).count, groups);
        }

        @Override
        public Column finish(int groupCount, Resources resources) {
            return count.finish(groupCount, resources);
        }
    }
}
