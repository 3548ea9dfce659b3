package dev.biengine.plugin.tuning;

import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.plugin.host.PlanRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Answers one node of a query's plan from the stored rows of a view's core.
 *
 * <pre>
 * Aggregate(keys, measures)                Aggregate(keys, totals of the view's measures)
 *   Filter(view's AND others)      into      Filter(others)
 *     Join(tables)                             the view's rows
 * </pre>
 *
 * <p>That is safe if:
 *
 * <ul>
 *   <li>both read the same tables, with the same left joins but for those whose NULLs the query's conditions reject;
 *   <li>each of the view's conditions is one of the query's, or is a wider bound than one;
 *   <li>the query's other conditions, and its keys or fields, are functions of the view's keys or fields;
 *   <li>each measure is one of the view's, or ignores duplicates and reads only the view's keys.
 * </ul>
 */
public final class Covering {
    private final Core view;
    private final Rollups rollups;
    private final PlanBuilder plans;
    private final Host host;
    private final Map<String, Integer> fields = new HashMap<>();

    /** The host is the query's. */
    private Covering(Core view, Rollups rollups, Host host) {
        this.view = view;
        this.rollups = rollups;
        this.host = host;
        plans = rollups.plans();
        for (int field = 0; field < view.keys().size(); field++) {
            fields.put(view.keys().get(field).text(), field);
        }
    }

    /**
     * A plan with the node's rows; null if the view does not cover it.
     *
     * @param needed the node's fields that anything reads
     * @param stored scans the core's rows
     */
    public static @Nullable RelNode of(
            RelNode node, ImmutableBitSet needed, PlanRun query, Core view, RelNode stored, Rollups rollups) {
        if (view.isGrouped() != (node instanceof Aggregate)) {
            return null;
        }
        RelNode rows = view.isGrouped() ? node.getInput(0) : node;
        if (!view.tables().equals(Shape.tablesOf(rows, query.bindings()))) {
            return null;
        }
        Host host = query.host();
        Shape shape = Shape.of(rows, rollups.plans(), query.bindings(), host);
        if (shape == null) {
            return null;
        }
        Covering covering = new Covering(view, rollups, host);
        RelNode filtered = covering.filter(shape, stored);
        if (filtered == null) {
            return null;
        }
        return node instanceof Aggregate groups
                ? covering.regroup(groups, shape, filtered)
                : covering.project(shape, needed, filtered);
    }

    private @Nullable RelNode filter(Shape query, RelNode stored) {
        Shape ofView = view.shape();
        List<Shape.LeftJoin> undone = ofView.outer().stream()
                .filter(join -> !query.outer().contains(join))
                .toList();
        Set<String> inner = new HashSet<>(ofView.inner());
        Set<String> on = new HashSet<>();
        undone.forEach(join -> {
            inner.addAll(join.inner());
            on.addAll(join.on());
        });
        List<Term> others = query.conditions().stream()
                .filter(condition -> !has(ofView, condition) && !on.contains(condition.text()))
                .toList();
        if (!query.inner().equals(inner)
                || !ofView.outer().containsAll(query.outer())
                || !query.conditions().stream().map(Term::text).toList().containsAll(on)
                || !undoAll(others, undone, query)
                || !ofView.conditions().stream().allMatch(condition -> follows(condition, query))) {
            return null;
        }
        List<RexNode> conditions = overView(others);
        return conditions == null ? null : plans.filter(stored, plans.and(conditions));
    }

    /** Whether the conditions leave only rows that all these joins have matched. One join's may undo the next. */
    private static boolean undoAll(List<Term> conditions, List<Shape.LeftJoin> joins, Shape query) {
        List<Term> holding = new ArrayList<>(conditions);
        List<Shape.LeftJoin> left = new ArrayList<>(joins);
        for (int next = 0; next < holding.size(); next++) {
            for (Shape.LeftJoin join : List.copyOf(left)) {
                if (join.outer().isEmpty() && join.isUndoneBy(holding.get(next))) {
                    left.remove(join);
                    query.conditions().stream()
                            .filter(term -> join.on().contains(term.text()))
                            .forEach(holding::add);
                }
            }
        }
        return left.isEmpty();
    }

    private boolean follows(Term viewCondition, Shape query) {
        if (has(query, viewCondition)) {
            return true;
        }
        Bound wider = Bound.of(viewCondition, view.host());
        return wider != null
                && query.conditions().stream()
                        .map(condition -> Bound.of(condition, host))
                        .anyMatch(bound -> bound != null && bound.implies(wider, host));
    }

    private static boolean has(Shape shape, Term condition) {
        return shape.conditions().stream().anyMatch(other -> other.text().equals(condition.text()));
    }

    private @Nullable RelNode project(Shape query, ImmutableBitSet needed, RelNode rows) {
        List<RexNode> values = new ArrayList<>();
        for (Term field : query.fields()) {
            RexNode value = needed.get(values.size()) ? overView(field) : rollups.zero();
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return plans.project(rows, values);
    }

    private @Nullable RelNode regroup(Aggregate groups, Shape query, RelNode rows) {
        int keyCount = groups.getGroupCount();
        // A view without keys has a row even for no input, which must not become a group or a value.
        boolean hasKeys = !view.keys().isEmpty();
        List<Term> keys = Core.keysOf(groups, query);
        List<RexNode> inputs = overView(keys);
        if (inputs == null || (keyCount > 0 && !hasKeys) || !keys.stream().allMatch(Term::hasOneFormPerValue)) {
            return null;
        }
        List<PlanBuilder.Measure> measures = new ArrayList<>();
        List<RexNode> results = plans.fields(0, keyCount);
        for (AggregateCall call : groups.getAggCallList()) {
            AggregateFunction function = Core.functionOf(call);
            RexNode result = plans.field(results.size());
            int stored = view.measures().indexOf(Core.measure(call, query));
            RexNode input = null;
            if (stored >= 0) {
                input = plans.field(view.keys().size() + stored);
                if (function.kind() == AggregateFunction.Kind.COUNT) {
                    function = rollups.sumOfCounts();
                    result = rollups.orZero(result);
                } else if (Core.sumsDoubles(call, query)) {
                    function = function.as(AggregateFunction.Kind.SUM_OF_PARTS);
                }
            } else if (hasKeys && ignoresDuplicates(function)) {
                Term argument = query.fields().get(call.getArgList().get(0));
                input = argument.hasOneFormPerValue() ? overView(argument) : null;
            }
            if (input == null) {
                return null;
            }
            measures.add(new PlanBuilder.Measure(function, List.of(inputs.size())));
            inputs.add(input);
            results.add(result);
        }
        return plans.project(plans.aggregate(plans.project(rows, inputs), keyCount, measures), results);
    }

    private static boolean ignoresDuplicates(AggregateFunction function) {
        return switch (function.kind()) {
            case MIN, MAX, SHARED -> true;
            case COUNT -> function.distinct();
            default -> false;
        };
    }

    private @Nullable List<RexNode> overView(List<Term> terms) {
        List<RexNode> nodes = new ArrayList<>();
        for (Term term : terms) {
            RexNode node = overView(term);
            if (node == null) {
                return null;
            }
            nodes.add(node);
        }
        return nodes;
    }

    /** Null if the term reads a column that the view's fields do not give. */
    private @Nullable RexNode overView(Term term) {
        if (term.source() instanceof RexDynamicParam || term.source() instanceof RexLiteral) {
            return term.source();
        }
        Integer field = fields.get(term.text());
        if (field != null) {
            return plans.field(field);
        }
        if (term.source() instanceof RexCall call) {
            List<RexNode> operands = overView(term.operands());
            return operands == null ? null : call.clone(call.getType(), operands);
        }
        return null;
    }
}
