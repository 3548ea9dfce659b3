package dev.biengine.accelerator.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Writes one statement's plans as lists of tokens, and reads them back. What is the statement's own, such as a table or a
 * function of its session, is a numbered part; the tokens keep only what the optimizer's rules can see of it.
 */
final class Shapes {
    private enum Node {
        LEAF,
        FILTER,
        CORRELATED_FILTER,
        PROJECT,
        JOIN,
        UNION,
        AGGREGATE,
        ORDERING,
        WINDOWING
    }

    private record Part(int number, Object visible) {}

    private final List<Object> parts = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

    int partCount() {
        return parts.size();
    }

    List<Object> of(RelNode plan) {
        List<Object> tokens = new ArrayList<>();
        write(plan, tokens);
        return tokens;
    }

    /** The plan that some tokens stand for, with this statement's parts. */
    RelNode plan(Iterator<Object> tokens) {
        List<RelNode> inputs = list(tokens, this::plan);

        return switch ((Node) tokens.next()) {
            case LEAF -> part(tokens, RelNode.class);
            case FILTER -> Nodes.filter(inputs.get(0), expression(tokens));
            case CORRELATED_FILTER -> new CorrelatedFilter(inputs.get(0), expression(tokens));
            case PROJECT -> Nodes.project(inputs.get(0), list(tokens, this::expression));
            case JOIN -> Nodes.join(inputs.get(0), inputs.get(1), expression(tokens), (JoinRelType) tokens.next());
            case UNION -> Nodes.unionAll(inputs);
            case AGGREGATE ->
                Nodes.aggregate(
                        inputs.get(0),
                        (ImmutableBitSet) tokens.next(),
                        list(tokens, rest -> part(rest, AggregateCall.class)));
            case ORDERING -> new Ordering(inputs.get(0), part(tokens, Order.class));
            case WINDOWING -> new Windowing(inputs.get(0), part(tokens, Window.class));
        };
    }

    private RexNode expression(Iterator<Object> tokens) {
        Object token = tokens.next();
        if (token instanceof RexNode leaf) {
            return leaf;
        }
        SqlOperator operator = (SqlOperator) (token instanceof Part part ? parts.get(part.number()) : token);
        return PlanBuilder.REX.makeCall((RelDataType) tokens.next(), operator, list(tokens, this::expression));
    }

    private <T> T part(Iterator<Object> tokens, Class<T> type) {
        return type.cast(parts.get(((Part) tokens.next()).number()));
    }

    private static <T> List<T> list(Iterator<Object> tokens, Function<Iterator<Object>, T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = (Integer) tokens.next(); left > 0; left--) {
            items.add(reader.apply(tokens));
        }
        return items;
    }

    private void write(RelNode node, List<Object> tokens) {
        tokens.add(node.getInputs().size());
        node.getInputs().forEach(input -> write(input, tokens));
        if (node instanceof Filter filter) {
            tokens.add(Node.FILTER);
            write(filter.getCondition(), tokens);
        } else if (node instanceof CorrelatedFilter filter) {
            tokens.add(Node.CORRELATED_FILTER);
            write(filter.condition(), tokens);
        } else if (node instanceof Project project) {
            tokens.add(Node.PROJECT);
            write(project.getProjects(), tokens);
        } else if (node instanceof Join join) {
            tokens.add(Node.JOIN);
            write(join.getCondition(), tokens);
            tokens.add(join.getJoinType());
        } else if (node instanceof Union) {
            tokens.add(Node.UNION);
        } else if (node instanceof Aggregate aggregate) {
            Collections.addAll(
                    tokens,
                    Node.AGGREGATE,
                    aggregate.getGroupSet(),
                    aggregate.getAggCallList().size());
            aggregate.getAggCallList().forEach(call -> tokens.add(asPart(call, call.getArgList())));
        } else if (node instanceof Ordering ordering) {
            Collections.addAll(
                    tokens,
                    Node.ORDERING,
                    asPart(ordering.order(), ordering.order().limit()));
        } else if (node instanceof Windowing windowing) {
            Collections.addAll(tokens, Node.WINDOWING, asPart(windowing.window(), PlanBuilder.width(node)));
        } else {
            Collections.addAll(tokens, Node.LEAF, asPart((Leaf) node, PlanBuilder.width(node)));
        }
    }

    private void write(List<RexNode> expressions, List<Object> tokens) {
        tokens.add(expressions.size());
        expressions.forEach(expression -> write(expression, tokens));
    }

    private void write(RexNode expression, List<Object> tokens) {
        if (expression instanceof RexCall call) {
            SqlOperator operator = call.getOperator();
            boolean own = operator instanceof ScalarOperator || operator instanceof SubqueryOperator;
            Collections.addAll(tokens, own ? asPart(operator, operator.getName()) : operator, call.getType());
            write(call.getOperands(), tokens);
        } else {
            tokens.add(expression);
        }
    }

    private Part asPart(Object own, Object visible) {
        return new Part(
                numbers.computeIfAbsent(own, absent -> {
                    parts.add(own);
                    return parts.size() - 1;
                }),
                visible);
    }
}
