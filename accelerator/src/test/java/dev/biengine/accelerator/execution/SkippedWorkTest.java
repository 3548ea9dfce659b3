package dev.biengine.accelerator.execution;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

/** What the statistics, a join's keys or a limit rule out is never read. */
class SkippedWorkTest {
    private static final int ROWS = 10 * MemoryTable.SEGMENT_ROWS;
    private static final int ID = 0;
    private static final int KEY = 1;
    private static final int NAME = 2;

    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();
    private final MemoryTable facts = new MemoryTable(
            numbers(ROWS, row -> row),
            numbers(ROWS, row -> row % 50),
            texts(ROWS, row -> "name" + row / MemoryTable.SEGMENT_ROWS));

    @Test
    void aComparisonSparesSegmentsFromLoading() {
        RexNode range = plans.and(
                List.of(host.comparison(ID, GREATER_THAN_OR_EQUAL, 399L), host.comparison(ID, LESS_THAN, 401L)));
        assertThat(host.run(plans.filter(host.scan(facts), range)))
                .containsExactly(List.of(399L, 49L, "name3"), List.of(400L, 0L, "name4"));
        assertThat(facts.segmentsLoaded()).containsExactly(3, 4);
    }

    @Test
    void aStringIsLookedForOnlyWhereItsCodeCanBe() {
        assertThat(host.run(plans.filter(host.scan(facts), host.comparison(NAME, EQUALS, "name7"))))
                .hasSize(MemoryTable.SEGMENT_ROWS);
        assertThat(facts.segmentsRead(NAME)).containsExactly(7);
    }

    @Test
    void aStringThatIsInNoDictionaryReadsNothing() {
        assertThat(host.run(plans.filter(host.scan(facts), host.comparison(NAME, EQUALS, "other"))))
                .isEmpty();
        assertThat(facts.segmentsRead(NAME)).isEmpty();
    }

    @Test
    void aFunctionThatNoDictionaryEntrySatisfiesReadsNothing() {
        RexNode length = host.call(BuiltInType.BIGINT, name -> (long) ((String) name).length(), NAME);
        assertThat(host.run(plans.filter(host.scan(facts), host.comparison(length, LESS_THAN, 5L))))
                .isEmpty();
        assertThat(facts.segmentsRead(NAME)).isEmpty();
    }

    @Test
    void aDimensionsFilterIsAppliedBeforeAnyFactIsDecoded() {
        MemoryTable dimension = new MemoryTable(numbers(50, row -> row), numbers(50, row -> row % 25));
        RelNode joined = host.join(host.scan(facts), host.scan(dimension), KEY, 3);
        RelNode plan = plans.project(plans.filter(joined, host.comparison(4, EQUALS, 7L)), plans.fields(0, 1));
        assertThat(host.run(plan)).hasSize(ROWS / 25).contains(List.of(7L), List.of(982L));
        assertThat(facts.valuesDecoded()).isEqualTo(ROWS / 25);
    }

    @Test
    void aJoinsKeysSkipSegments() {
        MemoryTable wanted = new MemoryTable(numbers(3, row -> 520 + 2 * row));
        assertThat(host.run(host.join(host.scan(facts), host.scan(wanted), ID, 3)))
                .hasSize(3);
        assertThat(facts.segmentsRead(ID)).containsExactly(5);
    }

    @Test
    void theFirstRowsBoundSkipsSegmentsOfOtherColumns() {
        assertThat(host.run(host.first(host.scan(facts), 2, new SortKey(ID, true, false))))
                .containsExactly(List.of(999L, 49L, "name9"), List.of(998L, 48L, "name9"));
        assertThat(facts.segmentsRead(NAME)).containsExactly(9);
    }

    @Test
    void aLimitStopsTheScan() {
        assertThat(host.run(host.first(host.scan(facts), 2))).hasSize(2);
        assertThat(facts.valuesDecoded()).isEqualTo(facts.width() * MemoryHost.BATCH_ROWS);
    }

    @Test
    void aLimitStopsAJoinThatMultipliesRows() {
        MemoryTable other = new MemoryTable(numbers(ROWS, row -> row));
        AtomicInteger batches = new AtomicInteger();
        RelNode pairs = plans.crossJoin(host.scan(facts), host.scan(other));
        assertThat(host.run(host.first(pairs, 2), batches::incrementAndGet)).hasSize(2);
        assertThat(batches).hasValueLessThan(ROWS / 2);
    }
}
