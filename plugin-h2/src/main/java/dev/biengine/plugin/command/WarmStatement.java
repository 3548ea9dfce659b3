package dev.biengine.plugin.command;

import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.internals.QueryAccess;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.DatabaseState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.h2.api.ErrorCode;
import org.h2.command.CommandInterface;
import org.h2.command.Prepared;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.expression.aggregate.Aggregate;
import org.h2.expression.aggregate.AggregateType;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.h2.table.TableType;

/** Runs {@code CALL BI_ENGINE.WARM}, and finds the tables that a {@code SELECT COUNT(*)} warms. */
final class WarmStatement extends EngineStatement {
    private final TablePath path;

    WarmStatement(SessionLocal session, String sql, TablePath path) {
        super(session, sql);
        this.path = path;
    }

    /** The preferred tables whose rows a statement only counts. BigQuery's users warm them that way. */
    static List<Table> countedBy(Prepared statement, Reservation reservation) {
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

    @Override
    public long update() {
        Table table = TablePaths.resolve(getDatabase(), path);
        if (table == null) {
            throw DbException.get(ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1, path.text());
        }
        session.getUser().checkTableRight(table, Right.SELECT);
        DatabaseState state = DatabaseState.of(getDatabase());
        Accelerator accelerator = state.accelerator();
        if (accelerator == null) {
            throw refused("there is no reservation");
        }
        if (table.getTableType() != TableType.TABLE) {
            throw refused("it is not a stored table");
        }
        if (!state.reservation().isEligible(table)) {
            throw refused("it is not in preferred_tables");
        }
        accelerator.warm(table);
        return 0;
    }

    private DbException refused(String why) {
        return Errors.of(ErrorCode.INVALID_VALUE_2, "Cannot warm \"" + path.text() + "\": " + why);
    }

    @Override
    public boolean isTransactional() {
        return true;
    }

    @Override
    public int getType() {
        return CommandInterface.UNKNOWN;
    }

    @Override
    String statementType() {
        return "CALL";
    }
}
