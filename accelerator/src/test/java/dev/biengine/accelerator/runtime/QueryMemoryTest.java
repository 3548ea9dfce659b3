package dev.biengine.accelerator.runtime;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The shared budget, seen by how much a new statement may reserve. */
class QueryMemoryTest {
    private static final int ROWS = 1000;

    private final long budget = available();
    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();

    @AfterEach
    void everythingIsGivenBack() {
        assertThat(available()).isEqualTo(budget);
    }

    @Test
    void statementsShareOneBudget() {
        try (QueryMemory memory = new QueryMemory()) {
            memory.reserve(1000);
            memory.release(300);
            assertThat(available()).isEqualTo(budget - 700);
        }
    }

    @Test
    void theBudgetShrinksInAWellFilledHeap() {
        assertThat(QueryMemory.budget(1000, 900)).isEqualTo(400);
        assertThat(QueryMemory.budget(1000, 200)).isEqualTo(120);
    }

    @Test
    void aResultsTextsCountByTheirLength() {
        RelNode scan = host.scan(new MemoryTable(numbers(100, row -> row * 1000)));
        RexNode text = host.call(MemoryTable.TEXT, value -> "x".repeat(10_000) + value, 0);
        try (QueryMemory other = new QueryMemory()) {
            other.reserve(budget - 500_000);
            assertThatThrownBy(() -> host.run(plans.project(scan, List.of(text))))
                    .isInstanceOf(DeclinedException.class);
        }
    }

    @Test
    void aQueryHoldsMemoryOnlyWhileItRuns() {
        AtomicLong least = new AtomicLong(budget);
        assertThat(host.run(joinGroupAndSort(), () -> least.set(Math.min(least.get(), available()))))
                .hasSize(ROWS);
        assertThat(budget - least.get()).isGreaterThan((long) Long.BYTES * ROWS);
    }

    @Test
    void aQueryPastTheBudgetIsDeclined() {
        try (QueryMemory other = new QueryMemory()) {
            other.reserve(budget - 1000);
            assertThatThrownBy(() -> host.run(joinGroupAndSort()))
                    .isInstanceOf(DeclinedException.class)
                    .hasMessageContaining("Java heap");
        }
    }

    @Test
    void storedTextsCountByTheirLength() {
        RelNode scan = host.scan(new MemoryTable(numbers(100, row -> row * 1000)));
        RexNode text = host.call(MemoryTable.TEXT, value -> "x".repeat(10_000) + value, 0);
        RelNode distinct = plans.aggregate(plans.project(scan, List.of(text)), 1, List.of());
        try (QueryMemory other = new QueryMemory()) {
            other.reserve(budget - 500_000);
            assertThatThrownBy(() -> host.run(distinct)).isInstanceOf(DeclinedException.class);
        }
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
        try (QueryMemory other = new QueryMemory()) {
            other.reserve(budget - 500_000);
            assertThatThrownBy(() -> host.run(count)).isInstanceOf(DeclinedException.class);
        }
    }

    @Test
    void rankingADictionaryCounts() {
        RelNode scan = host.scan(new MemoryTable(texts(20_000, row -> "v" + row)));
        RelNode least = plans.aggregate(scan, 0, List.of(host.measure(AggregateFunction.Kind.MIN, 0)));
        assertThat(host.run(least)).containsExactly(List.of("v0"));
        try (QueryMemory other = new QueryMemory()) {
            other.reserve(budget - 500_000);
            assertThatThrownBy(() -> host.run(least)).isInstanceOf(DeclinedException.class);
        }
    }

    private RelNode joinGroupAndSort() {
        MemoryTable table = new MemoryTable(numbers(ROWS, row -> row * 100_003));
        RelNode groups = plans.aggregate(host.join(host.scan(table), host.scan(table), 0, 1), 2, List.of());
        return host.first(groups, ROWS, SortKey.ascending(0));
    }

    private static long available() {
        long granted = 0;
        for (long step = Long.highestOneBit(Runtime.getRuntime().maxMemory()); step > 0; step /= 2) {
            granted += isGranted(granted + step) ? step : 0;
        }
        return granted;
    }

    private static boolean isGranted(long bytes) {
        try (QueryMemory memory = new QueryMemory()) {
            memory.reserve(bytes);
            return true;
        } catch (DeclinedException refused) {
            return false;
        }
    }
}
