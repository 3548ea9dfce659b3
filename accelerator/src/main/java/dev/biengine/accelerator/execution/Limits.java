package dev.biengine.accelerator.execution;

import dev.biengine.accelerator.plan.Order;
import dev.biengine.accelerator.plan.Ordering;
import dev.biengine.accelerator.plan.SharedInput;
import dev.biengine.accelerator.plan.SortKey;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;

/** What a limit on a result allows below it. */
final class Limits {
    private Limits() {}

    /** The node whose rows reach the limit one for one. */
    static RelNode sourceOf(Ordering limit) {
        RelNode node = limit.getInput();
        while (node instanceof Project project) {
            node = project.getInput();
        }
        return node;
    }

    /**
     * Whether ties had better be broken by the result's other columns. They otherwise keep the order that the rows came
     * in, for which groups are sorted, though that order is free once they are joined.
     */
    static boolean spareSortingGroups(Ordering limit) {
        Order order = limit.order();
        RelNode source = sourceOf(limit);
        return !order.keys().isEmpty()
                && order.tieBreakers().isEmpty()
                && order.partition().isEmpty()
                && !order.withTies()
                && (source instanceof Filter filter ? filter.getInput() : source) instanceof Join join
                && sortsGroups(join, new HashSet<>());
    }

    static Order withTiesBrokenBy(List<Integer> fields, Order order) {
        List<SortKey> rest = fields.stream()
                .filter(field -> order.keys().stream().noneMatch(key -> key.column() == field))
                .map(SortKey::ascending)
                .toList();
        return new Order(order.partition(), order.keys(), rest, order.limit(), false);
    }

    private static boolean sortsGroups(RelNode node, Set<Integer> seenPlans) {
        if (node instanceof Ordering ordering && !ordering.order().tieBreakers().isEmpty()) {
            return ordering.order().keys().isEmpty() && ordering.order().limit() == Order.NO_LIMIT;
        }
        return node instanceof SharedInput shared
                ? seenPlans.add(shared.plan().number())
                        && sortsGroups(shared.plan().root(), seenPlans)
                : node.getInputs().stream().anyMatch(input -> sortsGroups(input, seenPlans));
    }
}
