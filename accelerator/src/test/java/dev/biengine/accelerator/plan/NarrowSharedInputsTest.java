package dev.biengine.accelerator.plan;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

/** A shared table of two fields, with two readers. */
class NarrowSharedInputsTest {
    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();
    private final Subplan shared = new Subplan(plans.nextSubplan(), plans.table(0, List.of(0, 1)));
    private final RexNode first = host.comparison(0, EQUALS, 1L);

    @Test
    void keepsTheRowsThatSomeReaderWants() {
        RexNode second = host.comparison(0, EQUALS, 2L);
        assertThat(narrowed(reader(second), Set.of()))
                .isInstanceOfSatisfying(
                        Filter.class,
                        filter -> assertThat(filter.getCondition()).isEqualTo(plans.or(List.of(first, second))));
    }

    @Test
    void keepsAllRowsUnlessEveryReaderComparesTheSameField() {
        RexNode function = host.comparison(host.call(BuiltInType.BIGINT, value -> value, 0), EQUALS, 2L);
        for (RelNode other : List.of(plans.shared(shared), reader(host.comparison(1, EQUALS, 2L)), reader(function))) {
            assertThat(narrowed(other, Set.of())).isSameAs(shared.root());
        }
    }

    @Test
    void leavesAFixedPlanAlone() {
        assertThat(narrowed(reader(host.comparison(0, EQUALS, 2L)), Set.of(shared.number())))
                .isSameAs(shared.root());
    }

    private RelNode reader(RexNode condition) {
        return plans.filter(plans.shared(shared), condition);
    }

    /** What the first reader's input has become. */
    private RelNode narrowed(RelNode otherReader, Set<Integer> fixed) {
        RelNode plan = NarrowSharedInputs.apply(plans.unionAll(List.of(reader(first), otherReader)), fixed);
        return ((SharedInput) plan.getInput(0).getInput(0)).plan().root();
    }
}
