package dev.biengine.plugin.command;

import static java.util.Objects.requireNonNullElse;

import dev.biengine.parser.statement.AlterCapacity;
import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.reservation.CapacityChange;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.Capacity;
import dev.biengine.plugin.state.DatabaseState;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.h2.api.ErrorCode;
import org.h2.command.CommandInterface;
import org.h2.engine.Role;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.h2.table.TableType;

/** Runs {@code ALTER BI_CAPACITY}, which commits the open transaction as H2's DDL does. */
final class AlterCapacityStatement extends EngineStatement {
    private static final String ADMIN_ROLE = "BI_ENGINE_ADMIN";

    private final AlterCapacity statement;

    AlterCapacityStatement(SessionLocal session, String sql, AlterCapacity statement) {
        super(session, sql);
        this.statement = statement;
    }

    @Override
    public long update() {
        checkRights();
        DatabaseState state = DatabaseState.of(getDatabase());
        // One change at a time, so that none is built on a reservation that another is replacing.
        synchronized (state) {
            alter(state.capacity());
        }
        return 0;
    }

    private void alter(Capacity capacity) {
        String fault = capacity.fault();
        if (fault != null) {
            throw Errors.of(ErrorCode.FILE_VERSION_ERROR_1, fault);
        }
        List<CapacityChange> changes = capacity.changes();
        Reservation current = capacity.reservation();
        Reservation next = new Reservation(
                statement.project() != null ? statement.project() : current.project(),
                requireNonNullElse(statement.location(), current.location()),
                requireNonNullElse(statement.sizeBytes(), current.sizeBytes()),
                requireNonNullElse(statement.preferredTables(), current.preferredTables()));
        if (changes.isEmpty() && statement.sizeBytes() == null) {
            if (!next.preferredTables().isEmpty()) {
                throw Errors.of(ErrorCode.INVALID_VALUE_2, "preferred_tables needs a reservation; set size_gb as well");
            }
            return;
        }
        if (statement.preferredTables() != null) {
            statement.preferredTables().forEach(path -> checkPreferredTable(path, current));
        }
        if (changes.isEmpty() || !next.equals(current)) {
            long number =
                    changes.isEmpty() ? 1 : changes.get(changes.size() - 1).number() + 1;
            Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
            capacity.append(new CapacityChange(number, now, session.getUser().getName(), next));
        }
    }

    private void checkRights() {
        User user = session.getUser();
        Role role = getDatabase().findRole(ADMIN_ROLE);
        boolean member = role != null
                && (user.isRoleGranted(role) || getDatabase().getPublicRole().isRoleGranted(role));
        if (!user.isAdmin() && !member) {
            throw Errors.of(
                    ErrorCode.ADMIN_RIGHTS_REQUIRED, "ALTER BI_CAPACITY needs admin rights or the role " + ADMIN_ROLE);
        }
    }

    private void checkPreferredTable(TablePath path, Reservation current) {
        Table table = TablePaths.resolve(getDatabase(), path);
        if (table == null) {
            // A pipeline that drops and rebuilds a table must be able to write back the list that it has read.
            if (current.preferredTables().stream().noneMatch(listed -> isSameName(listed, path))) {
                throw DbException.get(ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1, path.text());
            }
        } else if (table.getTableType() != TableType.TABLE) {
            String kind = table.isView() ? "a view; list the tables that it reads" : "not stored in this database";
            throw Errors.of(ErrorCode.INVALID_VALUE_2, "Preferred table \"" + path.text() + "\" is " + kind);
        }
    }

    private static boolean isSameName(TablePath left, TablePath right) {
        return left.dataset().equalsIgnoreCase(right.dataset()) && left.table().equalsIgnoreCase(right.table());
    }

    @Override
    public boolean isTransactional() {
        return false;
    }

    @Override
    public boolean isRetryable() {
        return false;
    }

    @Override
    public int getType() {
        return CommandInterface.UNKNOWN;
    }

    @Override
    String statementType() {
        return "ALTER_BI_CAPACITY";
    }
}
