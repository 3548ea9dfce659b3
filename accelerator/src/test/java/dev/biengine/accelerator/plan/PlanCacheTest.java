package dev.biengine.accelerator.plan;

import static dev.biengine.accelerator.testing.MemoryTable.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.testing.MemoryTable;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.junit.jupiter.api.Test;

class PlanCacheTest {
    private final AtomicInteger optimized = new AtomicInteger();
    private final PlanCache cache = new PlanCache(plan -> {
        optimized.incrementAndGet();
        return Optimizer.pushDown(plan);
    });

    @Test
    void otherConstantsTablesAndFunctionsShareAShape() {
        assertThat(run(10, 1, SqlStdOperatorTable.EQUALS, 4)).containsExactly(List.of(3L, 3L));
        assertThat(run(30, 5, SqlStdOperatorTable.EQUALS, 25)).containsExactly(List.of(20L, 20L));
        assertThat(optimized).hasValue(1);
    }

    @Test
    void anotherComparisonIsAnotherShape() {
        assertThat(run(10, 1, SqlStdOperatorTable.EQUALS, 4)).hasSize(1);
        assertThat(run(10, 1, SqlStdOperatorTable.LESS_THAN, 4)).hasSize(3);
        assertThat(optimized).hasValue(2);
    }

    /** Joins a table to itself, and compares its numbers plus an addend with a constant. */
    private List<List<Object>> run(int rows, long addend, SqlOperator comparison, long constant) {
        MemoryHost host = new MemoryHost();
        PlanBuilder plans = host.plans();
        MemoryTable table = new MemoryTable(numbers(rows, row -> row));
        RexNode sum = plans.value(
                new ScalarOperator(
                        ScalarFunction.BY_HOST, "PLUS", BuiltInType.BIGINT, values -> (Long) values[0] + addend),
                plans.fields(0, 1));
        RelNode plan = cache.optimize(plans.filter(
                host.join(host.scan(table), host.scan(table), 0, 1), host.comparison(sum, comparison, constant)));
        assertThat(plan.getInput(0)).isInstanceOf(Filter.class);
        return host.run(plan);
    }
}
