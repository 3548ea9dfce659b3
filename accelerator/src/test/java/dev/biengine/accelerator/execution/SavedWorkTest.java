package dev.biengine.accelerator.execution;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.function.logic.Conditional;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Column;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.junit.jupiter.api.Test;

/** What a batch, a segment or a group has in common is computed once. */
class SavedWorkTest {
    private static final int ROWS = 20 * MemoryTable.SEGMENT_ROWS;
    private static final int ID = 0;
    private static final int WIDE = 1;
    private static final int NAME = 2;

    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();
    private final AtomicInteger calls = new AtomicInteger();
    private final MemoryTable facts = new MemoryTable(
            numbers(ROWS, row -> row),
            numbers(ROWS, row -> row % 5 * 1_000_000),
            texts(ROWS, row -> "name" + row % 40));

    @Test
    void aKeyThatAnotherDeterminesIsComputedOncePerGroup() {
        RexNode derived = host.call(BuiltInType.BIGINT, value -> (Long) counted(value) / 1_000_000, WIDE);
        RelNode keys = plans.project(host.scan(facts), List.of(derived, plans.field(WIDE)));
        assertThat(host.run(plans.aggregate(keys, 2, List.of()))).hasSize(5).contains(List.of(3L, 3_000_000L));
        assertThat(calls).hasValue(5);
    }

    @Test
    void nestedFunctionsOfATextAreComputedOncePerEntry() {
        RexNode inner = host.call(MemoryTable.TEXT, name -> counted(name) + "!", NAME);
        RexNode outer =
                host.call(BuiltInType.BIGINT, text -> (long) ((String) counted(text[0])).length(), List.of(inner));
        assertThat(host.run(plans.project(host.scan(facts), List.of(outer))))
                .hasSize(ROWS)
                .containsOnly(List.of(6L), List.of(7L));
        assertThat(calls).hasValue(2 * 40);
    }

    @Test
    void coalesceReadsItsFallbackOnlyInSegmentsWithNulls() {
        MemoryTable table = new MemoryTable(
                numbers(ROWS, row -> row)
                        .take(IntStream.range(0, ROWS)
                                .map(row -> row == 750 ? Column.NO_ROW : row)
                                .toArray()),
                numbers(ROWS, row -> -row));
        RexNode coalesce = plans.value(
                new ScalarOperator(Conditional.COALESCE, "COALESCE", BuiltInType.BIGINT, values -> null),
                plans.fields(0, 2));
        assertThat(host.run(plans.project(host.scan(table), List.of(coalesce))))
                .contains(List.of(749L), List.of(-750L));
        assertThat(table.segmentsRead(1)).containsExactly(7);
    }

    @Test
    void aMinimumSkipsSegmentsThatCannotLowerIt() {
        assertThat(host.run(
                        plans.aggregate(host.scan(facts), 0, List.of(host.measure(AggregateFunction.Kind.MIN, ID)))))
                .containsExactly(List.of(0L));
        assertThat(facts.segmentsRead(ID)).containsExactly(0);
    }

    @Test
    void theBestSegmentBoundsTheFirstRows() {
        assertThat(host.run(host.first(host.scan(facts), 2, new SortKey(ID, true, false))))
                .hasSize(2);
        assertThat(facts.segmentsRead(ID)).containsExactly(19);
    }

    @Test
    void aLaterKeyNarrowsRowsThatTie() {
        RelNode first = host.first(host.scan(facts), 1, SortKey.ascending(WIDE), new SortKey(ID, true, false));
        assertThat(host.run(first)).containsExactly(List.of(1995L, 0L, "name35"));
        assertThat(facts.segmentsRead(NAME)).containsExactly(19);
    }

    @Test
    void aBandJoinPairsOnlyRowsThatAreNear() {
        MemoryTable bands = new MemoryTable(numbers(200, row -> row * 10), numbers(200, row -> row * 10 + 4));
        RexNode within = plans.and(List.of(
                plans.condition(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, plans.field(ID), plans.field(3)),
                plans.condition(SqlStdOperatorTable.LESS_THAN, plans.field(ID), plans.field(4))));
        RelNode joined = plans.filter(plans.crossJoin(host.scan(facts), host.scan(bands)), within);
        assertThat(host.run(plans.project(joined, plans.fields(0, 1)))).hasSize(ROWS * 4 / 10);
        assertThat(facts.valuesDecoded()).isLessThan(3L * ROWS);
    }

    @Test
    void theRightSideOfALeftJoinIsAggregatedFirst() {
        MemoryTable parents = new MemoryTable(numbers(10, row -> row));
        MemoryTable children = new MemoryTable(numbers(ROWS, row -> row % 8));
        RelNode joined = plans.leftJoin(
                host.scan(parents),
                host.scan(children),
                plans.condition(SqlStdOperatorTable.EQUALS, plans.field(0), plans.field(1)));
        RelNode counts = plans.aggregate(
                plans.project(joined, plans.fields(0, 1)), 1, List.of(host.measure(AggregateFunction.Kind.COUNT)));
        assertThat(host.run(counts)).contains(List.of(7L, ROWS / 8L), List.of(9L, 1L));
        assertThat(parents.valuesDecoded()).isLessThan(ROWS / 10);
    }

    @Test
    void aLeftJoinThatAJoinAboveMakesInnerFiltersItsLeftSide() {
        MemoryTable returns = new MemoryTable(numbers(3, row -> row), numbers(3, row -> row + 10));
        MemoryTable reasons = new MemoryTable(numbers(1, row -> 11));
        RelNode left = plans.leftJoin(
                host.scan(facts),
                host.scan(returns),
                plans.condition(SqlStdOperatorTable.EQUALS, plans.field(ID), plans.field(3)));
        assertThat(host.run(host.join(left, host.scan(reasons), 4, 5)))
                .containsExactly(List.of(1L, 1_000_000L, "name1", 1L, 11L, 11L));
        assertThat(facts.segmentsRead(ID)).containsExactly(0);
    }

    private Object counted(Object value) {
        calls.incrementAndGet();
        return value;
    }
}
