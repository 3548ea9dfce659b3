package dev.biengine.accelerator.plan;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.testing.MemoryHost;
import dev.biengine.accelerator.value.BuiltInType;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

/** Each rule fires where it is safe, and declines where it is not. Every table has two fields. */
class OptimizerTest {
    private final MemoryHost host = new MemoryHost();
    private final PlanBuilder plans = host.plans();

    @Test
    void splitsAFilterBetweenAnInnerJoinAndItsInputs() {
        RelNode join = host.join(table(), table(), 0, 2);
        RelNode plan = plans.filter(join, plans.and(List.of(isSmall(1), isSmall(3))));
        assertThat(optimized(plan)).isEqualTo("Join(Filter(Table), Filter(Table))");
    }

    @Test
    void leavesNothingOnTheApplicationsThread() {
        Optimizer.optimize(plans.filter(leftJoin(sameKey()), isSmall(1)));
        assertThat(RelMetadataQueryBase.THREAD_PROVIDERS.get()).isNull();
    }

    @Test
    void factorsAnEqualityOutOfOr() {
        RexNode condition =
                plans.or(List.of(plans.and(List.of(sameKey(), isSmall(1))), plans.and(List.of(sameKey(), isSmall(3)))));
        Join join = (Join) Optimizer.optimize(plans.filter(plans.crossJoin(table(), table()), condition));
        assertThat(RelOptUtil.conjunctions(join.getCondition())).contains(sameKey());
    }

    @Test
    void pushesAFilterIntoTheKeptSideOfALeftJoin() {
        assertThat(optimized(plans.filter(leftJoin(sameKey()), isSmall(1))))
                .isEqualTo("LeftJoin(Filter(Table), Table)");
    }

    @Test
    void makesALeftJoinInnerUnderAFilterThatRejectsNull() {
        assertThat(optimized(plans.filter(leftJoin(sameKey()), isSmall(3)))).isEqualTo("Join(Table, Filter(Table))");
    }

    @Test
    void keepsAFilterThatMayAcceptNullAboveALeftJoin() {
        for (RexNode condition : List.of(plans.condition(IS_NULL, plans.field(3)), functionIsSmall(3))) {
            assertThat(optimized(plans.filter(leftJoin(sameKey()), condition)))
                    .isEqualTo("Filter(LeftJoin(Table, Table))");
        }
    }

    @Test
    void pushesALeftJoinsConditionIntoItsOptionalSideOnly() {
        assertThat(optimized(leftJoin(plans.and(List.of(sameKey(), isSmall(1), isSmall(3))))))
                .isEqualTo("LeftJoin(Table, Filter(Table))");
    }

    @Test
    void mergesFiltersThroughAProjection() {
        RelNode projected = plans.project(plans.filter(table(), isSmall(0)), plans.fields(1, 2));
        assertThat(optimized(plans.filter(projected, isSmall(0)))).isEqualTo("Project(Filter(Table))");
    }

    @Test
    void pushesAFilterIntoEachSideOfAUnion() {
        assertThat(optimized(plans.filter(plans.unionAll(List.of(table(), table())), isSmall(0))))
                .isEqualTo("Union(Filter(Table), Filter(Table))");
    }

    @Test
    void pushesAComparisonOfKeysThroughAGrouping() {
        assertThat(optimized(plans.filter(plans.aggregate(table(), 2, List.of()), isSmall(0))))
                .isEqualTo("Aggregate(Filter(Table))");
    }

    @Test
    void keepsAFunctionOfKeysAboveAGroupingSinceItMayTellEqualKeysApart() {
        assertThat(optimized(plans.filter(plans.aggregate(table(), 2, List.of()), functionIsSmall(0))))
                .isEqualTo("Filter(Aggregate(Table))");
    }

    @Test
    void keepsAFilterAboveAGroupingWithoutKeysSinceThatHasARowForNoRows() {
        RexNode constant = host.comparison(host.literal(1L), EQUALS, 2L);
        assertThat(optimized(plans.filter(plans.aggregate(table(), 0, List.of()), constant)))
                .isEqualTo("Filter(Aggregate(Table))");
    }

    @Test
    void pushesAFilterThroughAnOrderingThatKeepsEveryRow() {
        Order order = new Order(List.of(), List.of(SortKey.ascending(0)), List.of(), Order.NO_LIMIT, false);
        assertThat(optimized(plans.filter(plans.order(table(), order), isSmall(1))))
                .isEqualTo("Ordering(Filter(Table))");
    }

    @Test
    void keepsAFilterAboveALimit() {
        assertThat(optimized(plans.filter(host.first(table(), 3, SortKey.ascending(0)), isSmall(1))))
                .isEqualTo("Filter(Ordering(Table))");
    }

    @Test
    void keepsAFilterOnAWindowsOrderAboveIt() {
        Window window = new Window(List.of(), List.of(SortKey.ascending(0)), List.of());
        assertThat(optimized(plans.filter(plans.window(table(), window), isSmall(0))))
                .isEqualTo("Filter(Windowing(Table))");
    }

    @Test
    void keepsACorrelatedSubqueryAboveAJoin() {
        int number = plans.nextSubplan();
        Subplan subplan = new Subplan(number, plans.correlation(number, 1));
        RexNode exists = plans.condition(new SubqueryOperator(SubqueryOperator.Use.EXISTS, subplan, 0), plans.field(0));
        assertThat(optimized(plans.filter(plans.crossJoin(table(), table()), plans.and(List.of(exists, isSmall(0))))))
                .isEqualTo("CorrelatedFilter(Join(Filter(Table), Table))");
    }

    private RelNode table() {
        return plans.table(0, List.of(0, 1));
    }

    private RelNode leftJoin(RexNode condition) {
        return plans.leftJoin(table(), table(), condition);
    }

    private RexNode sameKey() {
        return plans.condition(EQUALS, plans.field(0), plans.field(2));
    }

    private RexNode isSmall(int field) {
        return host.comparison(field, LESS_THAN, 5L);
    }

    private RexNode functionIsSmall(int field) {
        return host.comparison(host.call(BuiltInType.BIGINT, value -> 0L, field), LESS_THAN, 5L);
    }

    private static String optimized(RelNode plan) {
        return shape(Optimizer.optimize(plan));
    }

    private static String shape(RelNode node) {
        if (node instanceof TableInput) {
            return "Table";
        }
        String name = node instanceof Join join && join.getJoinType() == JoinRelType.LEFT
                ? "LeftJoin"
                : node.getClass().getSimpleName().replace("Logical", "");
        return node.getInputs().stream().map(OptimizerTest::shape).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
