package dev.biengine.accelerator.execution;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** How often, and for which values, the host's functions are called. */
class HostFunctionTest {
    private static final int ROWS = 1000;

    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();
    private final List<Object> calls = new ArrayList<>();

    @Test
    void onceForEachDictionaryEntry() {
        RelNode scan = host.scan(new MemoryTable(texts(ROWS, row -> "v" + row % 3)));
        List<List<Object>> rows = host.run(plans.project(scan, List.of(host.call(MemoryTable.TEXT, this::mark, 0))));
        assertThat(rows).hasSize(ROWS).startsWith(List.of("v0!"), List.of("v1!"), List.of("v2!"), List.of("v0!"));
        assertThat(calls).containsExactly("v0", "v1", "v2");
    }

    @Test
    void onceForEachRowIfThereAreFewerRowsThanPossibleValues() {
        RelNode scan = host.scan(new MemoryTable(numbers(3, row -> row * 1000)));
        host.run(plans.project(scan, List.of(host.call(MemoryTable.TEXT, this::mark, 0))));
        assertThat(calls).containsExactly(0L, 1000L, 2000L);
    }

    @Test
    void aFailureForAValueThatNoRowHasIsNoError() {
        RelNode scan = host.scan(new MemoryTable(numbers(ROWS, row -> row % 2 * 2)));
        UnaryOperator<Object> failsForOne = value -> {
            if (value.equals(1L)) {
                throw DeclinedException.dataError("one");
            }
            return value;
        };
        assertThat(host.run(plans.project(scan, List.of(host.call(BuiltInType.BIGINT, failsForOne, 0)))))
                .hasSize(ROWS)
                .containsOnly(List.of(0L), List.of(2L));
    }

    @Test
    void longTextsAreNotMadeForEveryValueThatNoRowHas() {
        int rows = 10_000;
        RelNode scan = host.scan(new MemoryTable(numbers(rows, row -> row == 0 ? rows - 1 : 1)));
        AtomicLong characters = new AtomicLong();
        UnaryOperator<Object> bar = value -> {
            characters.addAndGet((Long) value);
            return "*".repeat(((Long) value).intValue());
        };
        assertThat(host.run(plans.project(scan, List.of(host.call(MemoryTable.TEXT, bar, 0)))))
                .hasSize(rows);
        assertThat(characters).hasValueLessThan((long) rows * rows / 10);
    }

    @Test
    void aCancelEndsAFilterThatKeepsNoRowWithinOneBatch() {
        RelNode scan = host.scan(new MemoryTable(numbers(ROWS, row -> row * 1000)));
        RelNode plan = plans.filter(scan, host.comparison(host.call(MemoryTable.TEXT, this::mark, 0), EQUALS, "none"));
        Cancellation afterFirstCall = () -> {
            if (!calls.isEmpty()) {
                throw new CancellationException();
            }
        };
        assertThatThrownBy(() -> host.run(plan, afterFirstCall)).isInstanceOf(CancellationException.class);
        assertThat(calls).hasSize(MemoryHost.BATCH_ROWS);
    }

    private Object mark(Object value) {
        calls.add(value);
        return value + "!";
    }
}
