package dev.biengine.accelerator.explain;

import dev.biengine.accelerator.host.RowLimit;
import dev.biengine.accelerator.plan.AggregateOperator;
import dev.biengine.accelerator.plan.CorrelatedFilter;
import dev.biengine.accelerator.plan.CorrelationInput;
import dev.biengine.accelerator.plan.InnerJoins;
import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.plan.SortKey;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.accelerator.plan.TableInput;
import dev.biengine.accelerator.plan.Window;
import dev.biengine.accelerator.plan.Windowing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** A plan as indented lines: each operator, and below it those that feed it. */
public final class PlanText {
    /** The lines of an operator and its inputs, and the names of its fields. */
    private record Part(List<String> lines, List<String> fields) {}

    private final PlanNames names;
    private final @Nullable Profile profile;
    private final Map<Integer, List<String>> writtenSubplans = new HashMap<>();

    private PlanText(PlanNames names, @Nullable Profile profile) {
        this.names = names;
        this.profile = profile;
    }

    /** With a profile, each line ends in its figures. */
    public static String of(RelNode plan, PlanNames names, @Nullable Profile profile) {
        Part all = new PlanText(names, profile).write(plan);
        String title = "Result" + (profile == null ? "" : profile.ofResult());
        List<String> lines = new ArrayList<>(nest(title, List.of(all)));
        lines.addAll(profile == null ? List.of() : profile.hostCalls());
        return String.join("\n", lines);
    }

    private Part write(RelNode node) {
        if (node instanceof TableInput table) {
            return scan(table, table, List.of());
        } else if (node instanceof Filter filter && filter.getInput() instanceof TableInput table) {
            return scan(filter, table, RelOptUtil.conjunctions(filter.getCondition()));
        } else if (node instanceof SharedInput shared) {
            return subplan("Shared rows", shared.plan(), figures(shared));
        }
        List<RelNode> inputs = new ArrayList<>();
        List<RexNode> conditions = new ArrayList<>();
        if (node instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
            InnerJoins.flatten(join, inputs, conditions);
        } else {
            inputs.addAll(node.getInputs());
        }
        List<Part> parts = inputs.stream().map(this::write).toList();
        List<String> fields =
                parts.stream().flatMap(part -> part.fields().stream()).toList();
        return write(node, conditions, parts, new ExpressionText(names, fields, new ArrayList<>()));
    }

    private Part write(RelNode node, List<RexNode> joinConditions, List<Part> inputs, ExpressionText text) {
        List<String> fields = new ArrayList<>(text.fields());
        String title;
        if (node instanceof Project project) {
            fields = project.getProjects().stream().map(text::of).toList();
            List<String> computed = project.getProjects().stream()
                    .filter(RexCall.class::isInstance)
                    .map(text::of)
                    .filter(value -> !text.fields().contains(value))
                    .distinct()
                    .toList();
            if (computed.isEmpty()) {
                return new Part(inputs.get(0).lines(), fields);
            }
            title = "Compute " + String.join(", ", computed);
        } else if (node instanceof Filter filter) {
            title = clause("Filter ", RelOptUtil.conjunctions(filter.getCondition()), text);
        } else if (node instanceof CorrelatedFilter filter) {
            title = "Filter " + text.of(filter.condition());
        } else if (node instanceof Join join) {
            title = join.getJoinType() == JoinRelType.INNER
                    ? "Join" + clause(" on ", joinConditions, text)
                    : "Left join" + clause(" on ", RelOptUtil.conjunctions(join.getCondition()), text);
        } else if (node instanceof Aggregate aggregate) {
            List<String> calls = aggregate.getAggCallList().stream()
                    .map(call -> text.ofAggregate(AggregateOperator.functionOf(call), call.getArgList()))
                    .toList();
            fields = new ArrayList<>(fields.subList(0, aggregate.getGroupCount()));
            title = (fields.isEmpty() ? "Aggregate" : "Group by " + String.join(", ", fields))
                    + (calls.isEmpty() ? "" : ": " + String.join(", ", calls));
            fields.addAll(calls);
        } else if (node instanceof Ordering ordering) {
            title = order(ordering.order(), text);
        } else if (node instanceof Windowing windowing) {
            Window window = windowing.window();
            List<String> calls =
                    window.calls().stream().map(call -> windowCall(call, text)).toList();
            fields.addAll(calls);
            title = "Window"
                    + (window.partition().isEmpty() ? "" : " partition by " + text.ofFields(window.partition()))
                    + (window.order().isEmpty() ? "" : " order by " + text.ofKeys(window.order())) + ": "
                    + String.join(", ", calls);
        } else if (node instanceof Union) {
            fields = IntStream.range(0, PlanBuilder.width(node))
                    .mapToObj(field -> unitedField(inputs, field))
                    .toList();
            title = "Union all";
        } else {
            title = node instanceof CorrelationInput ? "Outer values" : "Values";
            String prefix = node instanceof CorrelationInput ? "outer" : "value";
            fields = IntStream.range(0, PlanBuilder.width(node))
                    .mapToObj(field -> prefix + field)
                    .toList();
        }
        return part(title + figures(node), inputs, fields, text);
    }

    private static String unitedField(List<Part> inputs, int field) {
        List<String> names = inputs.stream()
                .map(input -> input.fields().get(field))
                .distinct()
                .toList();
        return names.size() == 1 ? names.get(0) : ExpressionText.shortened("{" + String.join(", ", names) + "}");
    }

    private Part scan(RelNode measured, TableInput table, List<RexNode> conditions) {
        List<String> fields = table.columns().stream()
                .map(column -> names.column(table.table(), column))
                .toList();
        ExpressionText text = new ExpressionText(names, fields, new ArrayList<>());
        String title = "Scan " + names.table(table.table()) + clause(" where ", conditions, text) + figures(measured)
                + (profile == null ? "" : profile.segmentsOf(table));
        return part(title, List.of(), fields, text);
    }

    /** The subqueries that the title mentions follow the inputs. */
    private Part part(String title, List<Part> inputs, List<String> fields, ExpressionText text) {
        List<Part> below = new ArrayList<>(inputs);
        text.subqueries().stream().distinct().forEach(subquery -> below.add(subplan("Subquery", subquery, "")));
        return new Part(nest(title, below), fields);
    }

    private Part subplan(String kind, Subplan plan, String figures) {
        String title = kind + " " + (plan.number() + 1);
        List<String> known = writtenSubplans.get(plan.number());
        if (known != null) {
            return new Part(List.of(title + ", as above" + figures), known);
        }
        Part root = write(plan.root());
        writtenSubplans.put(plan.number(), root.fields());
        return new Part(nest(title + figures, List.of(root)), root.fields());
    }

    private String order(Order order, ExpressionText text) {
        String title = order.keys().isEmpty() ? "Arrange" : "Sort by " + text.ofKeys(order.keys());
        RowLimit limit = order.limit() == Order.NO_LIMIT ? RowLimit.NONE : names.limit(order.limit());
        if (limit == null) {
            return title + ", fetch ?";
        }
        return title
                + (limit.offset() == 0 ? "" : ", offset " + limit.offset())
                + (limit.fetch() == RowLimit.ALL ? "" : ", fetch " + limit.fetch() + (limit.percent() ? "%" : ""))
                + (order.partition().isEmpty()
                        ? ""
                        : " for each "
                                + text.ofFields(order.partition().stream()
                                        .map(SortKey::column)
                                        .toList()));
    }

    private static String windowCall(Window.Call call, ExpressionText text) {
        return call.aggregate() != null
                ? text.ofAggregate(call.aggregate(), call.arguments())
                : ExpressionText.shortened(call.function() + "(" + text.ofFields(call.arguments()) + ")");
    }

    private static String clause(String keyword, List<RexNode> conditions, ExpressionText text) {
        return conditions.isEmpty()
                ? ""
                : conditions.stream()
                        .map(condition ->
                                condition.isA(SqlKind.OR) ? "(" + text.of(condition) + ")" : text.of(condition))
                        .collect(Collectors.joining(" AND ", keyword, ""));
    }

    private String figures(RelNode node) {
        return profile == null ? "" : profile.of(node);
    }

    private static List<String> nest(String title, List<Part> below) {
        return Stream.concat(
                        Stream.of(title),
                        below.stream().flatMap(part -> part.lines().stream()).map(line -> "  " + line))
                .toList();
    }
}
