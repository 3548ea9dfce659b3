package dev.biengine.plugin.translate;

import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.AnalysisAccess;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.h2.command.query.QueryOrderBy;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.analysis.DataAnalysisOperation;
import org.h2.expression.analysis.Window;

/** Translates one SELECT's window functions. Those with the same PARTITION BY and ORDER BY share a window. */
final class WindowTranslator {
    private record Specification(List<RexNode> partition, List<RexNode> order, List<Integer> sortTypes) {}

    private final Translation translation;
    private final PlanBuilder plans;
    private final Select select;
    private final Correlation correlation;

    WindowTranslator(Translation translation, Select select, Correlation correlation) {
        this.translation = translation;
        this.select = select;
        this.correlation = correlation;
        plans = translation.plans;
    }

    Rows translate(Rows input) {
        Expressions expressions = new Expressions(translation, input.scope());
        Map<Specification, List<DataAnalysisOperation>> windows = new LinkedHashMap<>();
        for (Expression expression : select.getExpressions()) {
            Trees.visit(expression, node -> {
                if (node instanceof DataAnalysisOperation operation && operation.getOverCondition() != null) {
                    windows.computeIfAbsent(
                                    specify(operation.getOverCondition(), expressions), key -> new ArrayList<>())
                            .add(operation);
                }
                return !(node instanceof DataAnalysisOperation);
            });
        }
        Rows rows = input;
        for (Map.Entry<Specification, List<DataAnalysisOperation>> window : windows.entrySet()) {
            rows = append(rows, window.getKey(), window.getValue());
        }
        return rows;
    }

    private Specification specify(Window window, Expressions expressions) {
        List<RexNode> partition = plans.fields(0, correlation.leadingFields());
        AnalysisAccess.partitionBy(window).forEach(key -> partition.add(expressions.value(key)));
        List<QueryOrderBy> order = Objects.requireNonNullElse(window.getOrderBy(), List.of());
        return new Specification(
                partition,
                order.stream().map(key -> expressions.value(key.expression)).toList(),
                order.stream().map(key -> key.sortType).toList());
    }

    private Rows append(Rows input, Specification specification, List<DataAnalysisOperation> operations) {
        Fields fields = new Fields(plans.fields(0, input.width()));
        List<Integer> partition = fields.placesOf(specification.partition());
        List<SortKey> order = IntStream.range(0, specification.order().size())
                .mapToObj(key -> translation.sortKey(
                        fields.placeOf(specification.order().get(key)),
                        specification.sortTypes().get(key)))
                .toList();
        WindowCalls calls = new WindowCalls(translation, input.scope(), fields);
        List<WindowCalls.Result> results = new ArrayList<>();
        for (DataAnalysisOperation operation : operations) {
            if (AnalysisAccess.select(operation) != select) {
                throw DeclinedException.unsupported("A window function of an outer query");
            }
            results.add(calls.add(operation));
        }
        int firstCall = fields.values().size();
        for (int i = 0; i < operations.size(); i++) {
            input.scope().bind(operations.get(i), results.get(i).of(firstCall));
        }
        return input.with(plans.window(plans.project(input.plan(), fields.values()), calls.window(partition, order)));
    }
}
