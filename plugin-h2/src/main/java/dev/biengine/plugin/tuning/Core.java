package dev.biengine.plugin.tuning;

import dev.biengine.accelerator.host.Host;
import dev.biengine.accelerator.plan.AggregateFunction;
import dev.biengine.accelerator.plan.AggregateOperator;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.value.Kind;
import dev.biengine.accelerator.value.ValueType;
import dev.biengine.plugin.host.Bindings;
import dev.biengine.plugin.value.H2ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * The part of a materialized view's plan whose rows are stored, if they can be computed for each piece of a table on its
 * own: a {@link Shape}, or groups of one with totals that can be totalled again. A group may then be stored many times,
 * and whatever the view does to its groups is left to the query.
 */
public final class Core {
    private final RelNode plan;
    private final List<Table> tables;
    private final Shape shape;
    private final Host host;
    private final List<Term> keys;
    private final List<String> measures = new ArrayList<>();
    private final List<ValueType> types = new ArrayList<>();

    private Core(RelNode plan, List<Table> tables, Shape shape, PlanBuilder plans, Host host) {
        this.plan = plan instanceof Aggregate groups ? withPartialSums(groups, shape, plans) : plan;
        this.tables = tables;
        this.shape = shape;
        this.host = host;
        keys = plan instanceof Aggregate groups ? keysOf(groups, shape) : shape.fields();
        keys.forEach(key -> types.add(Objects.requireNonNull(key.type())));
        if (plan instanceof Aggregate groups) {
            for (AggregateCall call : groups.getAggCallList()) {
                measures.add(measure(call, shape));
                types.add(functionOf(call).type());
            }
        }
    }

    /** Null if the view has none. Holds for one execution, since it rests on the values of the plan's constants. */
    public static @Nullable Core of(RelNode view, PlanBuilder plans, Bindings bindings, Host host) {
        RelNode plan = view;
        List<Table> tables = Shape.tablesOf(plan, bindings);
        RelNode rows = plan;
        while (tables == null && rows.getInputs().size() == 1) {
            plan = rows;
            rows = plan.getInput(0);
            tables = Shape.tablesOf(rows, bindings);
        }
        Shape shape = tables == null ? null : Shape.of(rows, plans, bindings, host);
        if (tables == null || shape == null) {
            return null;
        }
        boolean combines = plan instanceof Aggregate groups ? combines(groups, shape) : plan.equals(rows);
        return combines ? new Core(plan, tables, shape, plans, host) : null;
    }

    /** Sums of REAL values depend on their order, and groups keep the first of two equal values that print differently. */
    private static boolean combines(Aggregate groups, Shape shape) {
        for (AggregateCall call : groups.getAggCallList()) {
            AggregateFunction function = functionOf(call);
            boolean exact = switch (function.kind()) {
                case COUNT -> true;
                case SUM -> !function.type().kind().isFloatingPoint();
                case MIN, MAX -> shape.fields().get(call.getArgList().get(0)).hasOneFormPerValue();
                default -> false;
            };
            if (!exact || function.distinct()) {
                return false;
            }
        }
        return keysOf(groups, shape).stream().allMatch(Term::hasOneFormPerValue);
    }

    /** Rounded parts would add up to another sum than the rows do. */
    private static RelNode withPartialSums(Aggregate groups, Shape shape, PlanBuilder plans) {
        List<PlanBuilder.Measure> measures = groups.getAggCallList().stream()
                .map(call -> new PlanBuilder.Measure(
                        sumsDoubles(call, shape)
                                ? functionOf(call).as(AggregateFunction.Kind.PARTIAL_SUM)
                                : functionOf(call),
                        call.getArgList()))
                .toList();
        return plans.aggregate(groups.getInput(), groups.getGroupCount(), measures);
    }

    static boolean sumsDoubles(AggregateCall call, Shape input) {
        return functionOf(call).kind() == AggregateFunction.Kind.SUM
                && input.fields().get(call.getArgList().get(0)).type() instanceof H2ValueType type
                && type.kind() == Kind.DOUBLE;
    }

    static List<Term> keysOf(Aggregate groups, Shape input) {
        return groups.getGroupSet().asList().stream().map(input.fields()::get).toList();
    }

    static AggregateFunction functionOf(AggregateCall call) {
        return ((AggregateOperator) call.getAggregation()).function();
    }

    /** The same for two of the measures that a core can have only if they give the same. */
    static String measure(AggregateCall call, Shape input) {
        AggregateFunction function = functionOf(call);
        List<String> arguments = call.getArgList().stream()
                .map(field -> input.fields().get(field).text())
                .toList();
        boolean countsRows = function.kind() == AggregateFunction.Kind.COUNT
                && input.required().containsAll(arguments);
        return function.kind() + " " + function.distinct() + " " + function.type() + (countsRows ? "" : arguments);
    }

    public RelNode plan() {
        return plan;
    }

    /** Each as often as it is read. */
    public List<Table> tables() {
        return tables;
    }

    /** Of the plan's fields. */
    public List<ValueType> types() {
        return types;
    }

    public boolean isGrouped() {
        return plan instanceof Aggregate;
    }

    /** Whether the results for the pieces of this table, one after the other, stand for the result for all of it. */
    public boolean splitsBy(Table table) {
        return Collections.frequency(tables, table) == 1 && shape.inner().contains(Shape.use(table, 0));
    }

    Shape shape() {
        return shape;
    }

    Host host() {
        return host;
    }

    /** The first fields: all of them, unless it is grouped. */
    List<Term> keys() {
        return keys;
    }

    /** The other fields. */
    List<String> measures() {
        return measures;
    }
}
