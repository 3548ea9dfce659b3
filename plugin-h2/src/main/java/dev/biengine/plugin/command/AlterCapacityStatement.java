package dev.biengine.plugin.command;

import static java.util.Objects.requireNonNullElse;

import dev.biengine.parser.statement.AlterCapacity;
import dev.biengine.parser.statement.EditPreferredTables;
import dev.biengine.parser.statement.Statement;
import dev.biengine.parser.statement.TablePath;
import dev.biengine.plugin.reservation.CapacityChange;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.reservation.TablePaths;
import dev.biengine.plugin.state.Capacity;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.MaterializedView;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.h2.api.ErrorCode;
import org.h2.engine.Role;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.message.DbException;
import org.h2.table.Table;
import org.h2.table.TableType;

/** Runs {@code ALTER BI_CAPACITY}, which commits the open transaction as H2's DDL does. */
final class AlterCapacityStatement extends EngineStatement {
    private static final String ADMIN_ROLE = "BI_ENGINE_ADMIN";

    private final Statement request;

    AlterCapacityStatement(SessionLocal session, String sql, Statement request) {
        super(session, sql);
        this.request = request;
    }

    @Override
    public long update() {
        checkRights();
        DatabaseState state = DatabaseState.of(getDatabase());
        // One change at a time, so that none is built on a reservation that another is replacing.
        synchronized (state.catalogLock()) {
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
        AlterCapacity statement = request instanceof EditPreferredTables edit
                ? new AlterCapacity(edit.project(), edit.location(), null, edited(current.preferredTables(), edit))
                : (AlterCapacity) request;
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
            List<TablePath> named =
                    request instanceof EditPreferredTables edit ? edit.tables() : statement.preferredTables();
            named.stream()
                    .filter(path -> !path.isPattern() && next.preferredTables().contains(path))
                    .forEach(path -> checkPreferredTable(path, current));
        }
        if (changes.isEmpty() || !next.equals(current)) {
            long number =
                    changes.isEmpty() ? 1 : changes.get(changes.size() - 1).number() + 1;
            Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
            capacity.append(new CapacityChange(number, now, session.getUser().getName(), next));
        }
    }

    private List<TablePath> edited(List<TablePath> listed, EditPreferredTables edit) {
        List<TablePath> entries = new ArrayList<>(listed);
        for (TablePath path : edit.tables()) {
            if (edit.add()) {
                if (entries.stream().noneMatch(entry -> isSameName(entry, path))) {
                    entries.add(path);
                }
            } else if (listed.stream().noneMatch(entry -> isSameName(entry, path))) {
                throw Errors.of(ErrorCode.INVALID_VALUE_2, "\"" + path.text() + "\" is not in preferred_tables");
            } else {
                entries.removeIf(entry -> isSameName(entry, path));
            }
        }
        if (entries.isEmpty()) {
            throw Errors.of(
                    ErrorCode.INVALID_VALUE_2,
                    "Dropping the last preferred table would make every table eligible; for that, set"
                            + " preferred_tables = NULL");
        }
        return List.copyOf(entries);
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
        } else if (table.getTableType() != TableType.TABLE && MaterializedView.of(table) == null) {
            String kind = table.isView() ? "a view; list the tables that it reads" : "not stored in this database";
            throw Errors.of(ErrorCode.INVALID_VALUE_2, "Preferred table \"" + path.text() + "\" is " + kind);
        }
    }

    /** Letter case counts only where it tells two tables apart. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    private boolean isSameName(TablePath left, TablePath right) {
        return left.dataset().equalsIgnoreCase(right.dataset())
                && left.table().equalsIgnoreCase(right.table())
                && TablePaths.resolve(getDatabase(), left) == TablePaths.resolve(getDatabase(), right);
    }

    @Override
    public boolean isTransactional() {
        return false;
    }

    @Override
    String statementType() {
        return "ALTER_BI_CAPACITY";
    }
}
