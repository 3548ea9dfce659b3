package dev.biengine.accelerator.window;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.host.HostAggregate;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

class SlidingRangeTest {
    private static final int ROWS = 4000;

    @Test
    void eachLongMoveCanBeCancelled() {
        assertThat(checks(row -> row % 2 * ROWS) - checks(row -> 1)).isGreaterThan(ROWS / 2);
    }

    /** How often a distinct count over so many preceding rows looks for a cancellation. */
    private static int checks(IntUnaryOperator offset) {
        MemoryHost host = new MemoryHost();
        HostAggregate absent =
                host.measure(AggregateFunction.Kind.COUNT).function().host();
        AggregateFunction count = new AggregateFunction(AggregateFunction.Kind.COUNT, true, BuiltInType.BIGINT, absent);
        Window.Frame frame = new Window.Frame(
                Window.Units.ROWS,
                new Window.Bound(Window.Side.PRECEDING, 1),
                Window.Bound.CURRENT_ROW,
                Window.Exclusion.NONE);
        Window.Call call =
                new Window.Call(Window.Function.AGGREGATE, List.of(0), frame, false, BuiltInType.BIGINT, count);
        RelNode table = host.scan(new MemoryTable(numbers(ROWS, row -> row), numbers(ROWS, offset)));
        AtomicInteger checks = new AtomicInteger();
        host.run(
                host.plans().window(table, new Window(List.of(), List.of(SortKey.ascending(0)), List.of(call))),
                checks::incrementAndGet);
        return checks.get();
    }
}
