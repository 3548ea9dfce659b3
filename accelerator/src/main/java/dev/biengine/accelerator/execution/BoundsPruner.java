package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.compile.Compiler;
import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.Supplied;
import dev.biengine.accelerator.expression.TruthTest;
import dev.biengine.accelerator.expression.Unrepresentable;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.HostValue;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.Conditions;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.runtime.QueryMemory;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.accelerator.value.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Rules out the segments within whose bounds no value meets the conditions on its column. It compiles them for those
 * bounds, so whatever has a kernel, or can be tabulated for so few values, takes part.
 */
final class BoundsPruner implements SegmentPruner {
    /** How many days, or other values, a function may be tried on. */
    private static final int MAX_TRIED_VALUES = 1000;

    private final Host host;
    private final Resources resources;
    private final Map<Integer, List<RexNode>> conditions = new HashMap<>();

    /** For each column, the latest bounds that were not ruled out. */
    private final Map<Integer, Domain> passed = new ConcurrentHashMap<>();

    BoundsPruner(TableInput table, List<RexNode> all, Host host, Resources resources) {
        this.host = host;
        this.resources = resources;
        for (RexNode condition : all) {
            ImmutableBitSet fields = RelOptUtil.InputFinder.bits(condition);
            if (fields.cardinality() == 1 && Conditions.isPure(condition)) {
                conditions
                        .computeIfAbsent(table.columns().get(fields.nth(0)), absent -> new ArrayList<>())
                        .add(condition);
                // Only the statement's thread may evaluate a constant for the first time.
                condition.accept(new RexVisitorImpl<@Nullable HostValue>(true) {
                    @Override
                    public HostValue visitDynamicParam(RexDynamicParam parameter) {
                        return host.constant(parameter.getIndex());
                    }
                });
            }
        }
    }

    @Override
    public boolean tests(int column) {
        return conditions.containsKey(column);
    }

    @Override
    public boolean mayMatch(int column, Domain values) {
        List<RexNode> own = conditions.get(column);
        if (own == null || values.codec() instanceof Codec.Coded || isMuchLike(passed.get(column), values)) {
            return true;
        }
        boolean mayMatch = mayMatch(own, values);
        if (mayMatch) {
            passed.put(column, values);
        }
        return mayMatch;
    }

    /** In a table that is in no order, all segments have nearly the same bounds, and one test does for all. */
    private static boolean isMuchLike(@Nullable Domain known, Domain values) {
        if (known == null || !known.codec().equals(values.codec())) {
            return false;
        }
        double slack = ((double) known.max() - known.min()) / 100;
        return (double) values.min() - known.min() <= slack
                && (double) known.max() - values.max() <= slack
                && slack > 1;
    }

    private boolean mayMatch(List<RexNode> own, Domain values) {
        try (QueryMemory memory = resources.statement().newStage()) {
            Pipeline rows = Pipeline.over(MAX_TRIED_VALUES, resources.in(memory));
            Expression column = new Supplied(values);
            Compiler compiler = Compilers.forOneValue(host, rows, column);
            return own.stream().map(compiler::compile).allMatch(BoundsPruner::mayHold);
        } catch (DeclinedException | Unrepresentable failsWithinTheBounds) {
            return true;
        }
    }

    private static boolean mayHold(Expression condition) {
        Expression test = condition.source();
        if (test instanceof TruthTest truth) {
            return mayHold(truth.operand());
        }
        if (test instanceof Logic logic) {
            return logic.isAnd()
                    ? logic.operands().stream().allMatch(BoundsPruner::mayHold)
                    : logic.operands().stream().anyMatch(BoundsPruner::mayHold);
        }
        return test.domain().max() != 0 && !Constant.isNull(test);
    }
}
