package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.aggregate.Aggregation;
import dev.biengine.accelerator.compile.Compiler;
import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.function.cast.Conversion;
import dev.biengine.accelerator.function.number.NumberFunction;
import dev.biengine.accelerator.join.LeftJoin;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.AggregateOperator;
import dev.biengine.accelerator.plan.Conditions;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.value.Codec;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates the right side of a left join before the join, so that only its groups are stored, and adds those up afterwards.
 *
 * <p>This is safe if there is a GROUP BY; every call is COUNT, SUM, MIN or MAX, without DISTINCT; their arguments read only
 * the right side and are NULL where it is missing; and the right side is grouped by all else that is read of it.
 */
final class EarlyAggregation {
    private static final Set<AggregateFunction.Kind> KINDS = Set.of(
            AggregateFunction.Kind.COUNT,
            AggregateFunction.Kind.SUM,
            AggregateFunction.Kind.MIN,
            AggregateFunction.Kind.MAX);
    private static final Set<ScalarFunction> STRICT =
            Set.of(NumberFunction.ADD, NumberFunction.SUBTRACT, NumberFunction.MULTIPLY, Conversion.CONVERT);
    private static final int MIN_ROWS_PER_GROUP = 3;

    /** An aggregate function of some expressions over the join. */
    private record Call(AggregateFunction function, List<RexNode> arguments) {}

    private final Join join;
    private final List<RexNode> keys;
    private final List<Call> calls;
    private final int leftWidth;

    private EarlyAggregation(Join join, List<RexNode> keys, List<Call> calls) {
        this.join = join;
        this.keys = keys;
        this.calls = calls;
        leftWidth = PlanBuilder.width(join.getLeft());
    }

    /** For these calls of an aggregate; null unless it is safe. */
    static @Nullable EarlyAggregation of(Aggregate aggregate, List<AggregateCall> calls) {
        if (!(aggregate.getInput() instanceof Project project
                && project.getInput() instanceof Join join
                && join.getJoinType() == JoinRelType.LEFT)) {
            return null;
        }
        List<RexNode> values = project.getProjects();
        EarlyAggregation early = new EarlyAggregation(
                join,
                values.subList(0, aggregate.getGroupCount()),
                calls.stream()
                        .map(call -> new Call(
                                AggregateOperator.functionOf(call),
                                call.getArgList().stream().map(values::get).toList()))
                        .toList());
        return early.isSafe() ? early : null;
    }

    Join join() {
        return join;
    }

    /** The join's fields that the aggregate reads. */
    ImmutableBitSet fields() {
        return RelOptUtil.InputFinder.bits(
                Stream.concat(keys.stream(), calls.stream().flatMap(call -> call.arguments().stream()))
                        .toList(),
                null);
    }

    private boolean isSafe() {
        return !keys.isEmpty()
                && keys.stream().allMatch(Conditions::isPure)
                && calls.stream()
                        .allMatch(call -> KINDS.contains(call.function().kind())
                                && !call.function().distinct()
                                && call.arguments().stream()
                                        .allMatch(value -> RexUtil.containsInputRef(value) && isStrictInRight(value)));
    }

    /** The keys and then the calls' results. Joins first after all, unless the other way pays. */
    Flow run(Flow left, Flow right, Compilers compilers) {
        ImmutableBitSet kept = RelOptUtil.InputFinder.bits(keys, join.getCondition());
        List<Integer> rightKeys =
                kept.get(leftWidth, PlanBuilder.width(join)).shift(-leftWidth).asList();
        if (!pays(left, right, right.columns(rightKeys)) || sumsFloats(right)) {
            Flow joined = LeftJoin.run(left, right, join.getCondition(), fields(), compilers);
            Compiler compiler = compilers.over(joined);
            return Aggregation.run(joined.rows(), compiler.compileAll(keys), compile(compiler, 0));
        }
        Flow groups =
                Aggregation.run(right.rows(), right.columns(rightKeys), compile(compilers.over(right), -leftWidth));
        int firstPart = PlanBuilder.width(join);
        int width = firstPart + calls.size();
        ImmutableBitSet wanted = kept.union(ImmutableBitSet.range(firstPart, width));
        Flow parts = groups.placedAt(wanted.get(leftWidth, width).shift(-leftWidth), width - leftWidth);
        Flow joined = LeftJoin.run(left, parts, join.getCondition(), wanted, compilers);
        return Aggregation.run(
                joined.rows(),
                compilers.over(joined).compileAll(keys),
                IntStream.range(0, calls.size())
                        .mapToObj(i -> total(calls.get(i), joined.column(firstPart + i)))
                        .toList());
    }

    /** Their sums are rounded, so a sum of sums would depend on the plan. */
    private boolean sumsFloats(Flow right) {
        return calls.stream()
                .filter(call -> call.function().kind() == AggregateFunction.Kind.SUM)
                .flatMap(call -> RelOptUtil.InputFinder.bits(call.arguments(), null).asList().stream())
                .anyMatch(field -> right.column(field - leftWidth).domain().codec() instanceof Codec.FloatBits);
    }

    private List<Aggregation.Call> compile(Compiler compiler, int shift) {
        return calls.stream()
                .map(call -> new Aggregation.Call(
                        call.function(),
                        call.arguments().stream()
                                .map(value -> compiler.compile(RexUtil.shift(value, shift)))
                                .toList()))
                .toList();
    }

    /** The right side has few keys, and the left is not so small that it would rule most of them out. */
    private static boolean pays(Flow left, Flow right, List<Expression> rightKeys) {
        double groups = 1;
        for (Expression key : rightKeys) {
            groups *= key.domain().isCanonical() ? (double) key.domain().width() : Double.POSITIVE_INFINITY;
        }
        return !rightKeys.isEmpty()
                && groups * MIN_ROWS_PER_GROUP <= right.rows().estimatedRows()
                && groups <= left.rows().estimatedRows() * MIN_ROWS_PER_GROUP;
    }

    private static Aggregation.Call total(Call call, Expression part) {
        AggregateFunction function = call.function();
        if (function.kind() != AggregateFunction.Kind.COUNT) {
            return new Aggregation.Call(function, List.of(part));
        }
        // A left row without a match is still one row.
        Constant unmatched = Constant.of(call.arguments().isEmpty() ? 1 : 0);
        return new Aggregation.Call(function.as(AggregateFunction.Kind.SUM), List.of(Choice.coalesce(part, unmatched)));
    }

    private boolean isStrictInRight(RexNode value) {
        if (value instanceof RexCall call) {
            return call.getOperator() instanceof ScalarOperator scalar
                    && STRICT.contains(scalar.definition())
                    && call.getOperands().stream().allMatch(this::isStrictInRight);
        }
        return !(value instanceof RexInputRef field) || field.getIndex() >= leftWidth;
    }
}
