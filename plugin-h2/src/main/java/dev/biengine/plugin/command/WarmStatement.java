package dev.biengine.plugin.command;

import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.DatabaseState;
import org.h2.api.ErrorCode;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.h2.table.TableType;

/** Runs {@code CALL BI_ENGINE.WARM}, which does nothing while the reservation's size is 0. */
final class WarmStatement extends EngineStatement {
    private final TablePath path;

    WarmStatement(SessionLocal session, String sql, TablePath path) {
        super(session, sql);
        this.path = path;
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
        if (state.hasHadReservation() && !state.reservation().isActive()) {
            return 0;
        }
        if (accelerator == null) {
            throw refused(
                    state.reservation().isActive()
                            ? "the accelerator failed to start, and the log has the cause"
                            : "there is no reservation");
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
    String statementType() {
        return "CALL";
    }
}
