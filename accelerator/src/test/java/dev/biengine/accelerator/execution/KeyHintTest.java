package dev.biengine.accelerator.execution;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Column;
import dev.biengine.accelerator.value.ValueDictionary;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.junit.jupiter.api.Test;

/** A grouping under a join reads only the rows whose keys the other side has, where that changes nothing. */
class KeyHintTest {
    private static final int ROWS = 10 * MemoryTable.SEGMENT_ROWS;

    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();
    /** Ten rows for each key, in order. */
    private final MemoryTable facts = new MemoryTable(numbers(ROWS, row -> row / 10));

    private final RelNode counts =
            plans.aggregate(host.scan(facts), 1, List.of(host.measure(AggregateFunction.Kind.COUNT)));
    private final RelNode wanted = host.scan(new MemoryTable(numbers(2, row -> 52 + 1000 * row)));

    @Test
    void anInnerJoinNarrowsAGroupingThatComesFirst() {
        assertThat(host.run(host.join(counts, wanted, 0, 2))).containsExactly(List.of(52L, 10L, 52L));
        assertThat(facts.segmentsRead(0)).containsExactly(5);
    }

    @Test
    void aLeftJoinNarrowsItsRightSideThroughAProjection() {
        RelNode swapped = plans.project(counts, List.of(plans.field(1), plans.field(0)));
        assertThat(host.run(plans.leftJoin(wanted, swapped, equal(0, 2))))
                .containsExactly(List.of(52L, 10L, 52L), Arrays.asList(1052L, null, null));
        assertThat(facts.segmentsRead(0)).containsExactly(5);
    }

    @Test
    void aLeftJoinKeepsAllOfItsLeftSide() {
        assertThat(host.run(plans.leftJoin(counts, wanted, equal(0, 2)))).hasSize(100);
    }

    @Test
    void anAggregatesResultNarrowsNothing() {
        RelNode ten = host.scan(new MemoryTable(numbers(1, row -> 10)));
        assertThat(host.run(host.join(counts, ten, 1, 2))).hasSize(100);
    }

    @Test
    void aLimitSeesAllGroups() {
        assertThat(host.run(host.join(host.first(counts, 3, SortKey.ascending(0)), wanted, 0, 2)))
                .isEmpty();
    }

    @Test
    void theGroupingsOfAUnionShareOneReadingOfTheOtherSide() {
        MemoryTable keys = new MemoryTable(numbers(2, row -> 52 + 1000 * row));
        RelNode thrice = plans.unionAll(List.of(counts, counts, counts));
        assertThat(host.run(plans.project(host.join(thrice, host.scan(keys), 0, 2), List.of(plans.field(1)))))
                .containsExactly(List.of(10L), List.of(10L), List.of(10L));
        assertThat(facts.segmentsRead(0)).containsExactly(5);
        assertThat(keys.valuesDecoded())
                .as("once for the groupings and once for the join")
                .isEqualTo(4);
    }

    @Test
    void keysThatOnlyTheHostCanCompareAreComparedWithTheGroupsAlone() {
        ValueDictionary dictionary = new ValueDictionary(BuiltInType.BIGINT);
        long[] codes = {dictionary.add(52L)};
        MemoryTable coded = new MemoryTable(Column.of(BuiltInType.BIGINT, new Codec.Coded(dictionary), codes, null));
        assertThat(host.run(host.join(counts, host.scan(coded), 0, 2))).containsExactly(List.of(52L, 10L, 52L));
        assertThat(facts.segmentsRead(0)).hasSize(10);
    }

    private RexNode equal(int left, int right) {
        return plans.condition(SqlStdOperatorTable.EQUALS, plans.field(left), plans.field(right));
    }
}
