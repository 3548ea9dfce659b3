package dev.biengine.accelerator.execution;

import static dev.biengine.accelerator.value.Codec.Scaled.SECONDS_PER_DAY;
import static java.util.Objects.requireNonNull;

import dev.biengine.accelerator.compile.Comparisons;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostFunction;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.plan.Conditions;
import dev.biengine.accelerator.plan.Operation;
import dev.biengine.accelerator.plan.ScalarOperator;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.value.Domain;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.PowersOfTen;
import dev.biengine.accelerator.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Rules out the segments on none of whose days a condition holds, such as {@code YEAR(sold) = 2025} or a list of dates.
 * The host's own functions are tried on each day from a segment's first to its last.
 */
final class DayPruner implements SegmentPruner {

    /** A segment that spans more days is not in time order. */
    private static final long MAX_DAYS = 1000;

    /** A function of the column's value; null is SQL's NULL. */
    @FunctionalInterface
    private interface Term {
        @Nullable
        Object of(@Nullable Object time);
    }

    @FunctionalInterface
    private interface Test {
        boolean holds(@Nullable Object time);
    }

    private final Host host;
    private final int column;
    private final List<RexNode> conditions;
    private final Map<RexNode, HostValue> constants = new HashMap<>();
    private final Map<Long, Boolean> verdicts = new HashMap<>();
    private @Nullable List<Test> tests;

    private DayPruner(Host host, int column, List<RexNode> conditions) {
        this.host = host;
        this.column = column;
        this.conditions = conditions;
        RexUtil.apply(
                new RexVisitorImpl<Void>(true) {
                    @Override
                    public Void visitDynamicParam(RexDynamicParam parameter) {
                        constants.put(parameter, host.constant(parameter.getIndex()));
                        return null;
                    }
                },
                conditions,
                null);
    }

    /** Rules out what the conditions of each column do, other than its bare comparisons. */
    static SegmentPruner of(TableInput table, List<RexNode> conditions, Host host) {
        Map<Integer, List<RexNode>> byColumn = new HashMap<>();
        for (RexNode condition : conditions) {
            ImmutableBitSet fields = RelOptUtil.InputFinder.bits(condition);
            boolean bare = condition.isA(SqlKind.BINARY_COMPARISON)
                    && ((RexCall) condition).getOperands().stream().noneMatch(RexCall.class::isInstance);
            if (fields.cardinality() == 1 && !bare) {
                byColumn.computeIfAbsent(table.columns().get(fields.nth(0)), absent -> new ArrayList<>())
                        .add(condition);
            }
        }
        return byColumn.entrySet().stream()
                .<SegmentPruner>map(own -> new DayPruner(host, own.getKey(), own.getValue()))
                .reduce(SegmentPruner.NONE, SegmentPruner::and);
    }

    @Override
    public boolean tests(int tested) {
        return tested == column;
    }

    @Override
    public synchronized boolean mayMatch(int tested, Domain values) {
        Kind kind = values.type().kind();
        if (tested != column || !values.isScaled() || !kind.isDateOrTimestamp()) {
            return true;
        }
        long unitsPerDay = kind == Kind.DATE ? 1 : SECONDS_PER_DAY * PowersOfTen.of(values.scale());
        long first = Math.floorDiv(values.min(), unitsPerDay);
        long last = Math.floorDiv(values.max(), unitsPerDay);
        if (last - first > MAX_DAYS || (values.nullable() && mayHold(kind, null))) {
            return true;
        }
        long step = kind == Kind.DATE ? 1 : SECONDS_PER_DAY;
        return LongStream.rangeClosed(first, last)
                .anyMatch(day -> verdicts.computeIfAbsent(
                        day, absent -> mayHold(kind, values.type().fromScaled(day * step, 0))));
    }

    private boolean mayHold(Kind kind, @Nullable Object time) {
        if (tests == null) {
            tests = conditions.stream()
                    .map(condition -> condition(condition, kind))
                    .filter(Objects::nonNull)
                    .toList();
        }
        try {
            return tests.stream().allMatch(test -> test.holds(time));
        } catch (DeclinedException failsOnThisDay) {
            return true;
        }
    }

    /** Null if the condition may tell apart the times of one day, or is of a kind that is not tried here. */
    private @Nullable Test condition(RexNode node, Kind kind) {
        if (!(node instanceof RexCall call)) {
            return null;
        }
        if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
            List<Test> parts = all(call, operand -> condition(operand, kind));
            if (parts == null) {
                return null;
            }
            return call.isA(SqlKind.AND)
                    ? time -> parts.stream().allMatch(part -> part.holds(time))
                    : time -> parts.stream().anyMatch(part -> part.holds(time));
        }
        if (call.getOperator() instanceof ScalarOperator scalar && scalar.type().kind() == Kind.BOOLEAN) {
            Term truth = value(call, kind);
            return truth == null ? null : time -> isTrue(truth.of(time), scalar.type());
        }
        List<Term> sides = Conditions.isComparison(call) ? all(call, side -> value(side, kind)) : null;
        return sides == null
                ? null
                : time -> compare(
                        call.getKind(), sides.get(0).of(time), sides.get(1).of(time));
    }

    private @Nullable Term value(RexNode node, Kind kind) {
        HostValue constant = constants.get(node);
        if (constant != null) {
            return time -> constant.value();
        }
        if (node instanceof RexInputRef) {
            return kind == Kind.DATE ? time -> time : null;
        }
        if (!(node instanceof RexCall call)
                || !(call.getOperator() instanceof ScalarOperator scalar)
                || scalar.operation().isConditional()
                || scalar.function().runsUserCode()) {
            return null;
        }
        boolean ofDay = readsOnlyTheDay(call, scalar);
        List<Term> arguments =
                all(call, operand -> value(operand, ofDay && operand instanceof RexInputRef ? Kind.DATE : kind));
        if (arguments == null) {
            return null;
        }
        HostFunction function = scalar.function().forThread();
        return time -> function.apply(
                arguments.stream().map(argument -> argument.of(time)).toArray());
    }

    private boolean readsOnlyTheDay(RexCall call, ScalarOperator scalar) {
        if (scalar.operation() != Operation.PERIOD_NUMBER) {
            return scalar.operation() == Operation.CAST && scalar.type().kind() == Kind.DATE;
        }
        HostValue period = requireNonNull(constants.get(call.getOperands().get(1)));
        return period.type().toScaled(requireNonNull(period.value()), 0) == SECONDS_PER_DAY;
    }

    private boolean compare(SqlKind kind, @Nullable Object left, @Nullable Object right) {
        return left != null && right != null && Comparisons.holds(kind, host.compare(left, right));
    }

    private static boolean isTrue(@Nullable Object truth, ValueType type) {
        return truth != null && type.toScaled(truth, 0) != 0;
    }

    private static <T> @Nullable List<T> all(RexCall call, Function<RexNode, @Nullable T> translate) {
        List<T> operands = call.getOperands().stream()
                .<T>map(translate)
                .filter(Objects::nonNull)
                .toList();
        return operands.size() == call.getOperands().size() ? operands : null;
    }
}
