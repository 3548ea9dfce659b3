package dev.biengine.plugin.translate;

import dev.biengine.accelerator.plan.Optimizer;
import dev.biengine.accelerator.plan.PlanBuilder;
import dev.biengine.accelerator.plan.Subplan;
import dev.biengine.plugin.bound.FromClause;
import dev.biengine.plugin.bound.Trees;
import dev.biengine.plugin.internals.ExpressionAccess;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.table.CTE;
import org.h2.table.DerivedTable;
import org.h2.table.Table;
import org.h2.table.TableFilter;

/** Plans each named query of WITH once, and lets it run once if several places read it. */
final class SharedTables {
    private final IdentityHashMap<Table, Integer> readers = new IdentityHashMap<>();
    private final IdentityHashMap<Table, Subplan> plans = new IdentityHashMap<>();

    /** Counts the places in a statement that read each named query. */
    void countReaders(Query query) {
        if (query instanceof SelectUnion union) {
            countReaders(union.getLeft());
            countReaders(union.getRight());
        } else if (query instanceof Select select) {
            FromClause from = References.fromClause(select);
            for (TableFilter filter : from.tables()) {
                Table table = filter.getTable();
                if (table instanceof DerivedTable derived) {
                    countReaders(derived.getQuery());
                } else if (table instanceof CTE named
                        && !named.isRecursive()
                        && readers.merge(table, 1, Integer::sum) == 1) {
                    countReaders(named.getQuery());
                }
            }
            Stream.concat(select.getExpressions().stream(), from.conditions().stream())
                    .forEach(expression -> Trees.visit(expression, node -> {
                        Optional.ofNullable(ExpressionAccess.subqueryOf(node)).ifPresent(this::countReaders);
                        return true;
                    }));
        }
    }

    /** The plan that one reader gets. */
    RelNode read(CTE table, PlanBuilder builder, Supplier<RelNode> translation) {
        if (readers.getOrDefault(table, 1) == 1) {
            return translation.get();
        }
        Subplan plan = plans.get(table);
        if (plan == null) {
            plan = new Subplan(builder.nextSubplan(), Optimizer.optimize(translation.get()));
            plans.put(table, plan);
        }
        return builder.shared(plan);
    }

    boolean isAnyShared() {
        return !plans.isEmpty();
    }
}
