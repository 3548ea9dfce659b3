package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.aggregate.Aggregation;
import dev.biengine.accelerator.compile.Compilers;
import dev.biengine.accelerator.explain.Profile;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.join.InnerJoin;
import dev.biengine.accelerator.join.LeftJoin;
import dev.biengine.accelerator.pipeline.Flow;
import dev.biengine.accelerator.pipeline.Pipeline;
import dev.biengine.accelerator.pipeline.Resources;
import dev.biengine.accelerator.plan.AggregateOperator;
import dev.biengine.accelerator.plan.Conditions;
import dev.biengine.accelerator.plan.CorrelatedFilter;
import dev.biengine.accelerator.plan.CorrelationInput;
import dev.biengine.accelerator.plan.InnerJoins;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.RangeInput;
import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.plan.ValuesInput;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.plan.Windowing;
import dev.biengine.accelerator.sort.Sorting;
import dev.biengine.accelerator.window.TopRanks;
import dev.biengine.accelerator.window.WindowEvaluation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns plan nodes into flows. Scans, filters, projections and the probes of joins only extend a pipeline; whatever has
 * to see all of its input runs it.
 */
final class Executor {
    private final Host host;
    private final Resources resources;
    private final TableScans tables;
    private final @Nullable Profile profile;
    private final SubqueryRunner subqueries;
    private final Compilers compilers;
    private final SumSpellings sums;
    private final Map<Integer, Shared> shared = new HashMap<>();

    /** The nodes of which a limit wants only the first rows. */
    private final Set<RelNode> cutShort = Collections.newSetFromMap(new IdentityHashMap<>());

    private record Shared(Flow rows, boolean ordered) {}

    Executor(Host host, Resources resources, TableScans tables, @Nullable Profile profile) {
        this.profile = profile;
        this.host = host;
        this.resources = resources;
        this.tables = tables;
        subqueries = new SubqueryRunner(this, host);
        compilers = new Compilers(host, subqueries);
        sums = new SumSpellings(resources);
    }

    Flow open(RelNode node, Demand demand) {
        resources.statement().checkCancelled();
        return demand.restrict(
                profile == null ? dispatch(node, demand) : profile.measure(node, () -> dispatch(node, demand)));
    }

    private Flow dispatch(RelNode node, Demand demand) {
        if (node instanceof TableInput table) {
            return tables.open(table, demand.fields(), List.of());
        } else if (node instanceof Filter filter) {
            return filter(filter, demand);
        } else if (node instanceof Project project) {
            return project(project, demand);
        } else if (node instanceof Join join) {
            return join.getJoinType() == JoinRelType.INNER ? innerJoin(join, demand) : leftJoin(join, demand);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, demand);
        } else if (node instanceof Ordering ordering) {
            return order(ordering, demand);
        } else if (node instanceof CorrelatedFilter filter) {
            return correlatedFilter(filter, demand);
        } else if (node instanceof Windowing windowing) {
            return window(windowing, demand, null);
        } else if (node instanceof Union union) {
            return UnionAll.run(
                    union.getInputs().stream().map(input -> open(input, demand)).toList());
        } else if (node instanceof SharedInput input) {
            return shared(input.plan(), demand.ordered());
        } else if (node instanceof CorrelationInput input) {
            return subqueries.outerValues(input.subplan());
        } else if (node instanceof RangeInput range) {
            return ConstantInputs.range(range, host, resources);
        }
        return ConstantInputs.values((ValuesInput) node, host, resources);
    }

    private Flow filter(Filter filter, Demand demand) {
        List<RexNode> conditions = RelOptUtil.conjunctions(filter.getCondition());
        Demand inputDemand = demand.and(filter.getCondition());
        if (filter.getInput() instanceof Windowing windowing) {
            Flow ranked = window(windowing, inputDemand, TopRanks.Limit.of(windowing, conditions, host));
            return compilers.filter(inputDemand.restrict(ranked), conditions);
        }
        Flow input = filter.getInput() instanceof TableInput table
                ? tables.open(table, inputDemand.fields(), conditions)
                : open(filter.getInput(), inputDemand);
        return compilers.filter(
                cutShort.contains(filter) ? input.with(input.rows().stoppingEarly()) : input, conditions);
    }

    /** A subquery reads its outer rows once for their values and once more for the answers, so they are stored. */
    private Flow correlatedFilter(CorrelatedFilter filter, Demand demand) {
        Flow input = open(filter.getInput(), demand.and(filter.condition()));
        return compilers.filter(input.storedUnlessCheap(), List.of(filter.condition()));
    }

    private Flow project(Project project, Demand demand) {
        List<RexNode> wanted = demand.fields().asList().stream()
                .map(project.getProjects()::get)
                .toList();
        Flow input = open(
                project.getInput(),
                new Demand(RelOptUtil.InputFinder.bits(wanted, null), demand.ordered(), demand.hintsBelow(project)));
        if (wanted.stream().anyMatch(Conditions::isCorrelated)) {
            input = input.storedUnlessCheap();
        }
        return new Flow(input.rows(), compilers.over(input).compileAll(wanted))
                .placedAt(demand.fields(), PlanBuilder.width(project));
    }

    private Flow innerJoin(Join root, Demand demand) {
        List<RelNode> inputs = new ArrayList<>();
        List<RexNode> conditions = new ArrayList<>();
        InnerJoins.flatten(root, inputs, conditions);
        List<Flow> flows = new JoinInputs(this, inputs, conditions, demand).openGroupingsLast();
        return InnerJoin.run(flows, conditions, demand.fields(), compilers);
    }

    private Flow leftJoin(Join join, Demand demand) {
        List<Flow> sides = sides(join, demand);
        return LeftJoin.run(sides.get(0), sides.get(1), join.getCondition(), demand.fields(), compilers);
    }

    private List<Flow> sides(Join join, Demand demand) {
        return new JoinInputs(this, join.getInputs(), RelOptUtil.conjunctions(join.getCondition()), demand)
                .openInOrder();
    }

    private Flow aggregate(Aggregate aggregate, Demand demand) {
        int keyCount = aggregate.getGroupCount();
        List<AggregateCall> calls = demand.slice(keyCount, PlanBuilder.width(aggregate)).fields().asList().stream()
                .map(aggregate.getAggCallList()::get)
                .toList();
        ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
        calls.forEach(call -> read.addAll(call.getArgList()));
        boolean ordered = calls.stream()
                        .anyMatch(call -> AggregateOperator.functionOf(call).dependsOnOrder())
                || Forms.varyInPicked(aggregate, calls);
        EarlyAggregation early = ordered ? null : EarlyAggregation.of(aggregate, calls);
        if (early != null) {
            List<Flow> sides = sides(early.join(), new Demand(early.fields(), false));
            return demand.spread(early.run(sides.get(0), sides.get(1), compilers), keyCount, aggregate);
        }
        Flow input = open(aggregate.getInput(), new Demand(read.build(), ordered));
        List<Expression> keys = input.columns(aggregate.getGroupSet().asList());
        Pipeline rows = input.rows();
        for (KeyHint hint : demand.hints()) {
            rows = hint.field() < keyCount ? hint.narrow(rows, keys.get(hint.field()), compilers) : rows;
        }
        List<Aggregation.Call> bound = calls.stream()
                .map(call -> new Aggregation.Call(AggregateOperator.functionOf(call), input.columns(call.getArgList())))
                .toList();
        sums.note(aggregate, bound);
        return demand.spread(Aggregation.run(rows, keys, bound), keyCount, aggregate);
    }

    private Flow order(Ordering ordering, Demand demand) {
        Order order = ordering.order();
        RowLimit limit = order.limit() == Order.NO_LIMIT ? RowLimit.NONE : host.limit(order.limit());
        boolean sorts = !order.keys().isEmpty() || !order.tieBreakers().isEmpty();
        boolean keepsAll = limit.equals(RowLimit.NONE);
        if (keepsAll && !sorts) {
            return open(ordering.getInput(), demand);
        }
        boolean wanted = !keepsAll || demand.ordered();
        ImmutableBitSet.Builder read = demand.fields().rebuild();
        Stream.of(order.partition(), order.keys(), order.tieBreakers())
                .flatMap(List::stream)
                .forEach(key -> read.set(key.column()));
        if (!keepsAll && order.partition().isEmpty()) {
            cutShort.add(Limits.sourceOf(ordering));
        }
        boolean breaksTies = !keepsAll && Limits.spareSortingGroups(ordering);
        Flow input = open(
                ordering.getInput(),
                new Demand(
                        read.build(),
                        wanted && !breaksTies && order.tieBreakers().isEmpty(),
                        keepsAll ? demand.hints() : List.of()));
        List<Expression> output = demand.restrict(input).columns();
        return wanted || output.stream().anyMatch(Forms::vary)
                ? Sorting.run(
                        input,
                        output,
                        breaksTies ? Limits.withTiesBrokenBy(demand.fields().asList(), order) : order,
                        limit)
                : input;
    }

    private Flow window(Windowing windowing, Demand demand, TopRanks.@Nullable Limit limit) {
        int inputWidth = PlanBuilder.width(windowing.getInput());
        List<Integer> wanted =
                demand.slice(inputWidth, PlanBuilder.width(windowing)).fields().asList();
        Window all = windowing.window();
        Window window = new Window(
                all.partition(),
                all.order(),
                wanted.stream().map(all.calls()::get).toList());
        Demand passed = demand.slice(0, inputWidth);
        Flow result;
        if (wanted.isEmpty()) {
            result = open(windowing.getInput(), passed);
        } else {
            Flow input = open(windowing.getInput(), new Demand(passed.fields().union(window.fields()), true));
            boolean ordered = passed.ordered()
                    || input.columns(passed.fields().asList()).stream().anyMatch(Forms::vary);
            sums.note(windowing, window, input);
            result = WindowEvaluation.run(input, window, limit, passed.fields(), ordered, host);
        }
        return demand.spread(result, inputWidth, windowing);
    }

    private Flow shared(Subplan plan, boolean ordered) {
        Shared known = shared.get(plan.number());
        if (known == null || (ordered && !known.ordered())) {
            known = new Shared(
                    open(plan.root(), Demand.everything(plan.root(), ordered)).stored(), ordered);
            shared.put(plan.number(), known);
        }
        return known.rows();
    }
}
