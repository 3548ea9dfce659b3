package dev.biengine.accelerator.plan;

import dev.biengine.accelerator.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Builds one statement's plan. Expressions are of two sorts: values, which fields hold and functions take, and
 * conditions, which filters, joins and Calcite's own logical operators take.
 */
public final class PlanBuilder {
    /** An aggregate function applied to some fields. */
    public record Measure(AggregateFunction function, List<Integer> arguments) {}

    /** Holds no state, so all statements share it. */
    public static final RexBuilder REX = new RexBuilder(PlanTypes.FACTORY);

    private final RelOptCluster cluster = newCluster();

    private int subplans;
    private int aggregates;

    public static int width(RelNode input) {
        return input.getRowType().getFieldCount();
    }

    public RexNode field(int index) {
        return REX.makeInputRef(PlanTypes.VALUE, index);
    }

    public List<RexNode> fields(int from, int to) {
        List<RexNode> fields = new ArrayList<>();
        for (int index = from; index < to; index++) {
            fields.add(field(index));
        }
        return fields;
    }

    /** The value of the host's constant with this number. */
    public RexNode constant(int number) {
        return REX.makeDynamicParam(PlanTypes.VALUE, number);
    }

    public RexNode value(SqlOperator operator, List<RexNode> operands) {
        return REX.makeCall(PlanTypes.VALUE, operator, operands);
    }

    public RexNode condition(SqlOperator operator, List<RexNode> operands) {
        return REX.makeCall(PlanTypes.CONDITION, operator, operands);
    }

    public RexNode condition(SqlOperator operator, RexNode... operands) {
        return condition(operator, List.of(operands));
    }

    /** A call that gives a BOOLEAN, as a condition. */
    public RexNode asCondition(RexNode call) {
        return condition(((RexCall) call).getOperator(), ((RexCall) call).getOperands());
    }

    public RexNode and(List<RexNode> conditions) {
        return RexUtil.composeConjunction(REX, conditions);
    }

    public RexNode or(List<RexNode> conditions) {
        return RexUtil.composeDisjunction(REX, conditions);
    }

    public RexNode not(RexNode condition) {
        return condition(SqlStdOperatorTable.NOT, condition);
    }

    public RexNode isNotNull(RexNode value) {
        return condition(SqlStdOperatorTable.IS_NOT_NULL, value);
    }

    public RelNode table(int number, List<Integer> columns) {
        return new TableInput(cluster, number, columns);
    }

    public RelNode values(List<ValueType> types, List<List<Integer>> rows) {
        return new ValuesInput(cluster, types, rows);
    }

    /** Whole numbers, by the numbers of three constants. */
    public RelNode range(int first, int step, int count) {
        return new RangeInput(cluster, first, step, count);
    }

    /** The number for a subplan that is about to be built. */
    public int nextSubplan() {
        return subplans++;
    }

    public RelNode correlation(int subplan, int outerValues) {
        return new CorrelationInput(cluster, subplan, outerValues);
    }

    public RelNode shared(Subplan plan) {
        return new SharedInput(cluster, plan);
    }

    public RelNode filter(RelNode input, RexNode condition) {
        List<RexNode> early = new ArrayList<>();
        List<RexNode> late = new ArrayList<>();
        for (RexNode conjunct : conjuncts(condition)) {
            (Conditions.isCorrelated(conjunct) ? late : early).add(conjunct);
        }
        RelNode filtered = early.isEmpty() ? input : Nodes.filter(input, and(early));
        for (RexNode conjunct : late) {
            filtered = new CorrelatedFilter(filtered, conjunct);
        }
        return filtered;
    }

    public RelNode project(RelNode input, List<RexNode> values) {
        if (values.size() == width(input) && values.equals(fields(0, values.size()))) {
            return input;
        }
        return Nodes.project(input, values);
    }

    /** All pairs of rows. The optimizer makes an inner join of this and a filter above it. */
    public RelNode crossJoin(RelNode left, RelNode right) {
        return Nodes.join(left, right, and(List.of()), JoinRelType.INNER);
    }

    public RelNode leftJoin(RelNode left, RelNode right, RexNode condition) {
        return Nodes.join(left, right, and(conjuncts(condition)), JoinRelType.LEFT);
    }

    /** Groups by the first {@code keyCount} fields. The groups come in no particular order. */
    public RelNode aggregate(RelNode input, int keyCount, List<Measure> measures) {
        List<AggregateCall> calls = new ArrayList<>();
        for (Measure measure : measures) {
            String name = measure.function().kind() + "#" + aggregates++;
            calls.add(AggregateCall.create(
                    new AggregateOperator(name, measure.function()),
                    false,
                    false,
                    false,
                    List.of(),
                    measure.arguments(),
                    -1,
                    null,
                    RelCollations.EMPTY,
                    PlanTypes.VALUE,
                    name));
        }
        return Nodes.aggregate(input, ImmutableBitSet.range(keyCount), calls);
    }

    public RelNode order(RelNode input, Order order) {
        boolean changesNothing =
                order.keys().isEmpty() && order.tieBreakers().isEmpty() && order.limit() == Order.NO_LIMIT;
        return changesNothing ? input : new Ordering(input, order);
    }

    /** Appends a field for each call. */
    public RelNode window(RelNode input, Window window) {
        return new Windowing(input, window);
    }

    /** All rows of the inputs, which have the same types, one input after the other. */
    public RelNode unionAll(List<RelNode> inputs) {
        return Nodes.unionAll(inputs);
    }

    /** Splits a condition at AND, also where every branch of an OR has a conjunct in common. */
    private List<RexNode> conjuncts(RexNode condition) {
        return RelOptUtil.conjunctions(RexUtil.pullFactors(REX, condition));
    }

    private static RelOptCluster newCluster() {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), REX);
        // No rule asks for metadata, and the application's thread would keep our classes loaded through this.
        RelMetadataQueryBase.THREAD_PROVIDERS.remove();
        return cluster;
    }
}
