package dev.biengine.accelerator.runtime;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.memory.HeapReading;
import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Pool;
import dev.biengine.accelerator.memory.Shortage;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What statements reserve, in a heap of a gigabyte that is otherwise empty. */
class QueryMemoryTest {
    private static final int ROWS = 1000;

    private final AtomicReference<HeapReading> heap = new AtomicReference<>(new HeapReading(0, 0, 0, 0));
    private final MemoryGovernor governor = new MemoryGovernor(1 << 30, 1L << 32, heap::get);
    private final long budget = available();
    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();

    @AfterEach
    void everythingIsGivenBack() {
        assertThat(governor.held(Pool.WORK)).isZero();
    }

    @Test
    void aRefusedRequestTakesNothingFromOthers() {
        try (QueryMemory refused = newMemory();
                QueryMemory other = newMemory()) {
            assertThatThrownBy(() -> refused.reserve(budget + 1)).isInstanceOf(DeclinedException.class);
            assertThat(other.tryReserve(budget)).isTrue();
            assertThat(refused.tryReserve(1)).isFalse();
            other.release(budget / 2);
            assertThat(refused.tryReserve(budget / 4)).isTrue();
        }
    }

    @Test
    void aStatementWaitsForAnotherToEnd() {
        QueryMemory other = newMemory();
        other.reserve(budget);
        StatementContext waiting = MemoryHost.statement(governor, other::close);

        try (QueryMemory memory = waiting.newStage()) {
            memory.reserve(budget / 2);
        }
        assertThat(waiting.memory().shortages())
                .singleElement()
                .returns(Limit.HEAP, Shortage::limit)
                .returns(Shortage.Effect.SLOWED, Shortage::effect);
    }

    @Test
    void ofTwoLargeStatementsTheYoungerGivesUpAtOnce() {
        try (QueryMemory elder = newMemory();
                QueryMemory younger = MemoryHost.statement(governor, () -> {
                            throw new AssertionError("Waited");
                        })
                        .newStage()) {
            elder.reserve(budget / 2);
            younger.reserve(budget / 4);
            assertThatThrownBy(() -> younger.reserve(budget / 2)).isInstanceOf(DeclinedException.class);
        }
    }

    @Test
    void aRunningStatementStopsWhenTheApplicationNeedsItsMemory() {
        StatementContext statement = newStatement();
        try (QueryMemory memory = statement.newStage()) {
            memory.reserve(200 << 20);
            heap.set(new HeapReading(1, 950 << 20, 0, 0));
            assertThatThrownBy(() -> statement.forEach(Integer.MAX_VALUE, task -> {}))
                    .hasMessageContaining("Java heap");
        }
    }

    @Test
    void aStatementThatDoesNotFitOnSeveralThreadsRunsOnOne() {
        StatementContext statement = new StatementContext(new Settings(1, 1, 2), governor, Cancellation.NEVER);
        AtomicLong attempts = new AtomicLong();

        List<Long> states = statement.narrowingIfRefused(() -> {
            long attempt = attempts.incrementAndGet();
            try (QueryMemory memory = statement.newStage()) {
                return statement.forEach(
                        1000, 2, () -> attempt, (state, task) -> memory.reserve(attempt == 1 ? budget + 1 : 1));
            }
        });

        assertThat(states).containsExactly(2L);
        assertThat(statement.memory().shortages()).extracting(Shortage::effect).containsExactly(Shortage.Effect.SLOWED);
    }

    @Test
    void aBatchOfLongTextsCountsThoughNoneIsKept() {
        RelNode scan = host.scan(new MemoryTable(numbers(100, row -> row * 1000)));
        RexNode text = host.call(MemoryTable.TEXT, value -> "x".repeat(100_000) + value, 0);
        RexNode length = host.call(BuiltInType.BIGINT, texts -> (long) ((String) texts[0]).length(), List.of(text));
        assertRefused(plans.project(scan, List.of(length)));
    }

    @Test
    void aResultsTextsCountByTheirLength() {
        RelNode scan = host.scan(new MemoryTable(numbers(100, row -> row * 1000)));
        RexNode text = host.call(MemoryTable.TEXT, value -> "x".repeat(10_000) + value, 0);
        assertRefused(plans.project(scan, List.of(text)));
    }

    @Test
    void aQueryHoldsMemoryOnlyWhileItRuns() {
        AtomicLong least = new AtomicLong(budget);
        assertThat(host.run(
                        joinGroupAndSort(),
                        MemoryHost.statement(governor, () -> least.set(Math.min(least.get(), available())))))
                .hasSize(ROWS);
        assertThat(budget - least.get()).isGreaterThan((long) Long.BYTES * ROWS);
    }

    @Test
    void aQueryPastTheBudgetIsDeclined() {
        assertRefused(joinGroupAndSort(), 1000);
    }

    @Test
    void storedTextsCountByTheirLength() {
        RelNode scan = host.scan(new MemoryTable(numbers(100, row -> row * 1000)));
        RexNode text = host.call(MemoryTable.TEXT, value -> "x".repeat(10_000) + value, 0);
        RelNode distinct = plans.aggregate(plans.project(scan, List.of(text)), 1, List.of());
        assertRefused(distinct);
    }

    @Test
    void aListThatGrowsFromRowToRowCounts() {
        HostAggregate list = new HostAggregate() {
            @Override
            public Object start() {
                return new StringBuilder();
            }

            @Override
            public void add(Object state, Object[] arguments) {
                ((StringBuilder) state).append("x".repeat(100));
            }

            @Override
            public Object result(Object state) {
                return state.toString();
            }
        };
        AggregateFunction function =
                new AggregateFunction(AggregateFunction.Kind.ORDERED, false, MemoryTable.TEXT, list);
        Window.Call running = new Window.Call(
                Window.Function.AGGREGATE, List.of(0), Window.Frame.DEFAULT, false, MemoryTable.TEXT, function);
        RelNode lists = plans.window(
                host.scan(new MemoryTable(numbers(200, row -> row))),
                new Window(List.of(), List.of(SortKey.ascending(0)), List.of(running)));
        RelNode count = plans.aggregate(lists, 0, List.of(host.measure(AggregateFunction.Kind.COUNT, 1)));
        assertThat(host.run(count)).containsExactly(List.of(200L));
        assertRefused(count);
    }

    @Test
    void rankingADictionaryCounts() {
        RelNode scan = host.scan(new MemoryTable(texts(20_000, row -> "v" + row)));
        RelNode least = plans.aggregate(scan, 0, List.of(host.measure(AggregateFunction.Kind.MIN, 0)));
        assertThat(host.run(least)).containsExactly(List.of("v0"));
        assertRefused(least);
    }

    private RelNode joinGroupAndSort() {
        MemoryTable table = new MemoryTable(numbers(ROWS, row -> row * 100_003));
        RelNode groups = plans.aggregate(host.join(host.scan(table), host.scan(table), 0, 1), 2, List.of());
        return host.first(groups, ROWS, SortKey.ascending(0));
    }

    private void assertRefused(RelNode plan) {
        assertRefused(plan, 500_000);
    }

    /** The statement itself holds all but the room, so that it waits for nobody. */
    private void assertRefused(RelNode plan, long room) {
        StatementContext statement = newStatement();
        try (QueryMemory earlier = statement.newStage()) {
            earlier.reserve(budget - room);
            assertThatThrownBy(() -> host.run(plan, statement))
                    .isInstanceOf(DeclinedException.class)
                    .hasMessageContaining("Java heap");
        }
        assertThat(host.run(plan, newStatement())).isNotEmpty();
    }

    private StatementContext newStatement() {
        return MemoryHost.statement(governor, Cancellation.NEVER);
    }

    private QueryMemory newMemory() {
        return newStatement().newStage();
    }

    private long available() {
        return governor.room(Pool.WORK);
    }
}
