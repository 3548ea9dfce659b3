package dev.biengine.plugin.command;

import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.reservation.Reservation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.h2.command.Prepared;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.table.Table;

/** Recognises a {@code SELECT COUNT(*)}, with which BigQuery's users warm a table. */
final class WarmingCounts {
    private WarmingCounts() {}

    /** The preferred tables whose rows a statement only counts. */
    static List<Table> tablesOf(Prepared statement, Reservation reservation) {
        if (reservation.preferredTables().isEmpty()) {
            return List.of();
        }
        List<Table> tables = new ArrayList<>();
        Deque<Prepared> pending = new ArrayDeque<>(List.of(statement));
        while (!pending.isEmpty()) {
            Prepared query = pending.pop();
            if (query instanceof SelectUnion union) {
                pending.push(union.getRight());
                pending.push(union.getLeft());
            } else if (query instanceof Select select && countsAllRows(select)) {
                select.getTables().stream().filter(reservation::isPreferred).forEach(tables::add);
            }
        }
        return tables;
    }

    private static boolean countsAllRows(Select select) {
        return select.getTables().size() == 1
                && select.getCondition() == null
                && QueryAccess.groupIndexes(select).length == 0
                && select.getExpressions().stream()
                        .anyMatch(item -> item.getNonAliasExpression() instanceof Aggregate aggregate
                                && aggregate.getAggregateType() == AggregateType.COUNT_ALL
                                && aggregate.getOverCondition() == null)
                && select.getExpressions().stream()
                                .filter(item -> !item.isConstant())
                                .count()
                        == 1;
    }
}
