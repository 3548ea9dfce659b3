package dev.biengine.accelerator.execution;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static dev.biengine.accelerator.testing.MemoryTable.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** The rows of a union flow on as they are scanned. */
class UnionAllTest {
    private static final int ROWS = 10 * MemoryTable.SEGMENT_ROWS;
    private static final int ID = 0;
    private static final int NAME = 1;

    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();
    private final MemoryTable older =
            new MemoryTable(numbers(ROWS, row -> row), texts(ROWS, row -> "name" + row / MemoryTable.SEGMENT_ROWS));
    private final MemoryTable newer = new MemoryTable(
            numbers(ROWS, row -> ROWS + row), texts(ROWS, row -> "name" + (14 - row / MemoryTable.SEGMENT_ROWS)));
    private final RelNode both = plans.unionAll(List.of(host.scan(older), host.scan(newer)));

    @Test
    void aJoinsKeysSkipSegmentsOfEachInput() {
        MemoryTable wanted = new MemoryTable(numbers(2, row -> 520 + 700 * row));
        assertThat(host.run(host.join(both, host.scan(wanted), ID, 2)))
                .containsExactly(List.of(520L, "name5", 520L), List.of(1220L, "name12", 1220L));
        assertThat(older.segmentsRead(ID)).containsExactly(5);
        assertThat(newer.segmentsRead(ID)).containsExactly(2);
    }

    @Test
    void soDoTextKeysThatTheInputsCodeDifferently() {
        MemoryTable wanted = new MemoryTable(texts(1, row -> "name6"));
        assertThat(host.run(host.join(both, host.scan(wanted), NAME, 2))).hasSize(2 * MemoryTable.SEGMENT_ROWS);
        assertThat(older.segmentsRead(NAME)).containsExactly(6);
        assertThat(newer.segmentsRead(NAME)).containsExactly(8);
    }

    @Test
    void aLimitStopsBeforeTheSecondInput() {
        assertThat(host.run(host.first(both, 2))).containsExactly(List.of(0L, "name0"), List.of(1L, "name0"));
        assertThat(newer.valuesDecoded()).isZero();
    }

    @Test
    void aUnionOfUnionsKeepsItsOrder() {
        RelNode one = host.scan(new MemoryTable(numbers(1, row -> -1), texts(1, row -> "first")));
        List<List<Object>> rows = host.run(plans.unionAll(List.of(one, both)));
        assertThat(rows)
                .map(row -> row.get(ID))
                .isEqualTo(LongStream.range(-1, 2 * ROWS).boxed().toList());
        assertThat(rows).startsWith(List.of(-1L, "first")).endsWith(List.of(1999L, "name5"));
    }
}
