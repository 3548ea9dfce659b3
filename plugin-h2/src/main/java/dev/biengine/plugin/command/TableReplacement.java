package dev.biengine.plugin.command;

import dev.biengine.plugin.internals.CatalogAccess;
import dev.biengine.plugin.internals.ReleaseAccess;
import dev.biengine.plugin.internals.WriteAccess;
import dev.biengine.plugin.job.JobError;
import dev.biengine.plugin.job.TableCollector;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.plugin.state.Swaps;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.h2.api.ErrorCode;
import org.h2.constraint.Constraint;
import org.h2.constraint.ConstraintDomain;
import org.h2.constraint.ConstraintReferential;
import org.h2.engine.Database;
import org.h2.engine.DbObject;
import org.h2.engine.Right;
import org.h2.engine.RightOwner;
import org.h2.engine.SessionLocal;
import org.h2.expression.ExpressionVisitor;
import org.h2.message.DbException;
import org.h2.schema.Schema;
import org.h2.schema.TriggerObject;
import org.h2.table.Table;
import org.h2.table.TableSynonym;
import org.h2.table.TableType;
import org.h2.table.TableView;

/**
 * {@code CREATE OR REPLACE TABLE}. The new table is built under another name while the old one stays readable, and takes
 * its place, its grants and its views in one transaction. Only that transaction commits its {@link StoredDefinitions}, so a
 * crash leaves one of the two tables, and nothing to clear up.
 */
@SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
final class TableReplacement {
    private static final Pattern COPY_NAME = Pattern.compile("_COPY_[0-9]+_[0-9]+$");
    private static final String DRAFT_PREFIX = "BI_DRAFT$";
    private static final Set<Integer> NOT_PERMITTED = Set.of(
            ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1, ErrorCode.ADMIN_RIGHTS_REQUIRED, ErrorCode.LITERALS_ARE_NOT_ALLOWED);

    private final SessionLocal session;
    private final Database database;
    private final DatabaseState state;
    private final Schema schema;
    private final String name;
    private final Runnable checkCanceled;
    /** With the names that they had. */
    private final IdentityHashMap<Constraint, String> movedConstraints = new IdentityHashMap<>();

    /** Creates the new table. */
    interface Build {
        void run(String name, Runnable beforeCommit);
    }

    TableReplacement(SessionLocal session, Schema schema, String name, Runnable checkCanceled) {
        this.session = session;
        this.database = session.getDatabase();
        this.state = DatabaseState.of(database);
        this.schema = schema;
        this.name = name;
        this.checkCanceled = checkCanceled;
    }

    /** Whether the table has the kind of name that a replacement, or H2's ALTER TABLE, builds its copy under. */
    static boolean isNamedLikeCopy(Table table) {
        return COPY_NAME.matcher(table.getName()).find();
    }

    /** Whether it is such a copy. A user's {@code sales_copy_2025_01} is none: ALTER TABLE would have locked its original. */
    static boolean isDraft(Table table) {
        Matcher copy = COPY_NAME.matcher(table.getName());
        if (!copy.find()) {
            return false;
        }
        Table original = table.getSchema().findTableOrView(null, table.getName().substring(0, copy.start()));
        return table.getName().startsWith(DRAFT_PREFIX) || (original != null && original.isLockedExclusively());
    }

    void run(Build build) {
        Table old;
        // Not in the middle of another session's swap.
        synchronized (state.catalogLock()) {
            old = schema.resolveTableOrView(session, name);
            if (old != null) {
                checkReplaceable(old);
            }
        }
        if (old == null) {
            build.run(name, () -> {});
            return;
        }
        String draftName = database.getTempTableName(DRAFT_PREFIX + name, session);
        try {
            buildBeside(old, () -> build.run(draftName, () -> commitRowsOnly(draftName)));
            Table draft = schema.getTableOrView(session, draftName);
            if (!draft.isTemporary()) {
                StoredDefinitions.add(session, draft);
                database.unlockMeta(session);
            }
            if (TableName.isLocal(old)) {
                swap(draft);
            } else {
                state.swaps().run(session, this::target, checkCanceled, () -> swap(draft));
            }
        } catch (RuntimeException e) {
            Table draft = schema.findTableOrView(session, draftName);
            if (draft != null) {
                database.removeSchemaObject(session, draft);
            }
            movedConstraints.forEach((constraint, own) -> schema.rename(constraint, own));
            if (!TableName.isLocal(old)) {
                // H2 is about to roll the statement back, and with it the clearing up.
                session.commit(true);
            }
            throw e;
        }
    }

    /** A large table's commit takes long, and must not be part of the swap. */
    private void commitRowsOnly(String draftName) {
        Table draft = schema.getTableOrView(session, draftName);
        if (!draft.isTemporary()) {
            StoredDefinitions.remove(session, draft);
            CatalogAccess.commitWithoutAnalysis(session);
        }
    }

    /** A write to a table that the old one refers to reads it too. */
    private Swaps.Target target() {
        database.lockMeta(session);
        try {
            Table old = schema.getTableOrView(session, name);
            Stream<Table> parents = StreamSupport.stream(
                            ReleaseAccess.constraints(old).spliterator(), false)
                    .map(Constraint::getRefTable);
            return new Swaps.Target(
                    old,
                    name,
                    Stream.concat(viewsOn(old).stream(), parents)
                            .flatMap(TableReplacement::namesOf)
                            .toList());
        } finally {
            database.unlockMeta(session);
        }
    }

    private static Stream<String> namesOf(Table table) {
        return Stream.concat(Stream.of(table), table.getChildren().stream().filter(TableSynonym.class::isInstance))
                .map(DbObject::getName);
    }

    private void checkReplaceable(Table old) {
        session.getUser().checkTableRight(old, Right.SCHEMA_OWNER);
        if (old.getTableType() != TableType.TABLE || old != schema.findTableOrView(session, name) || !old.canDrop()) {
            throw refused("it is not a stored table");
        }
    }

    /** The new definition may repeat the names of the old one's constraints. H2 finds that out before it adds rows. */
    private void buildBeside(Table old, Runnable build) {
        try {
            build.run();
        } catch (DbException e) {
            if (e.getErrorCode() != ErrorCode.CONSTRAINT_ALREADY_EXISTS_1 || TableName.isLocal(old)) {
                throw e;
            }
            database.lockMeta(session);
            for (Constraint constraint : ReleaseAccess.constraints(old)) {
                if (constraint.getTable() == old) {
                    movedConstraints.put(constraint, constraint.getName());
                    // Not stored, so that a crash leaves the name as it was.
                    schema.rename(constraint, schema.getUniqueConstraintName(session, old));
                }
            }
            session.commit(true);
            build.run();
        }
    }

    private void swap(Table draft) {
        synchronized (state.catalogLock()) {
            // Another session may have replaced the table during the build.
            Table old = schema.getTableOrView(session, name);
            old.lock(session, Table.EXCLUSIVE_LOCK);
            database.lockMeta(session);
            try {
                checkReplaceable(old);
                List<TableView> views = viewsOn(old);
                checkNothingIsLost(old, draft);
                checkNothingElseReads(old, views);
                checkViewsCompile(views);
                exchange(old, draft, views);
            } finally {
                // The next swap holds statements back while it waits for this.
                database.unlockMeta(session);
            }
        }
    }

    private void exchange(Table old, Table draft, List<TableView> views) {
        String draftName = draft.getName();
        rename(old, database.getTempTableName(DRAFT_PREFIX + name, session));
        rename(draft, name);
        for (TableView view : views) {
            if (view.recompile(session, false, true) != null) {
                rename(draft, draftName);
                rename(old, name);
                views.forEach(each -> each.recompile(session, true, true));
                throw refused("the view " + view.getTraceSQL() + ", or one on it, needs the old columns");
            }
        }
        for (DbObject child : old.getChildren()) {
            if (child instanceof Right right && right.getGrantee() instanceof RightOwner grantee) {
                Right copy = new Right(database, database.allocateObjectId(), grantee, right.getRightMask(), draft);
                grantee.grantRight(draft, copy);
                database.addDatabaseObject(session, copy);
            }
        }
        movedConstraints.clear();
        old.setModified();
        state.announceReplacement(draft);
        state.invalidateStatements();
        if (!old.isTemporary() || !draft.isTemporary()) {
            // No rollback brings back the rows of a dropped table.
            StoredDefinitions.remove(session, old);
            session.commit(true);
        }
        database.removeSchemaObject(session, old);
    }

    private void checkNothingIsLost(Table old, Table draft) {
        if (TableName.isLocal(old) != TableName.isLocal(draft)) {
            throw refused("only one of the two is a local temporary table");
        }
        for (DbObject child : old.getChildren()) {
            if (child instanceof TriggerObject || child instanceof TableSynonym) {
                throw refused((child instanceof TableSynonym ? "the synonym " : "the trigger ") + child.getTraceSQL()
                        + " would be lost");
            }
            if (child instanceof ConstraintReferential key && (key.getRefTable() == old || !repeats(draft, key))) {
                throw refused(
                        "the foreign key " + movedConstraints.getOrDefault(key, key.getName()) + " would be lost");
            }
        }
    }

    /**
     * Only views can be compiled anew. Anything else would go on reading the old rows, and H2 drops a table at the next
     * opening if its default reads one that is younger. H2's own test for such readers misses those behind some views.
     */
    private void checkNothingElseReads(Table old, List<TableView> views) {
        TableCollector read = new TableCollector();
        for (Table other : database.getAllTablesAndViews()) {
            if (other != old && !other.isView()) {
                other.addDependencies(read);
            }
        }
        database.getAllSchemasNoMeta().stream()
                .flatMap(owner -> owner.getAllConstraints().stream())
                .filter(ConstraintDomain.class::isInstance)
                .forEach(check -> check.isEverything(ExpressionVisitor.getDependenciesVisitor(read)));
        if (read.contains(old)
                || Stream.concat(Stream.of(old), views.stream())
                        .anyMatch(
                                table -> !table.getDependentMaterializedViews().isEmpty())) {
            throw refused("a default, a constraint or one of H2's own materialized views reads it");
        }
    }

    /** H2 compiles them with this user's rights, so undoing the exchange would leave them invalid for everybody. */
    private void checkViewsCompile(List<TableView> views) {
        for (TableView view : views) {
            DbException failure = view.recompile(session, false, true);
            if (failure != null && NOT_PERMITTED.contains(failure.getErrorCode())) {
                throw refused("the view " + view.getTraceSQL() + ", or one on it, cannot be compiled by this user: "
                        + JobError.of(failure).message());
            }
        }
    }

    private static boolean repeats(Table draft, ConstraintReferential key) {
        return draft.getChildren().stream()
                .anyMatch(child -> child instanceof ConstraintReferential other
                        && other.getRefTable() == key.getRefTable()
                        && columnNames(other).equals(columnNames(key)));
    }

    private static List<String> columnNames(ConstraintReferential key) {
        return Stream.of(key.getColumns())
                .map(column -> column.column.getName())
                .toList();
    }

    /** H2's own list lacks the views that read the table in a subquery. */
    private List<TableView> viewsOn(Table old) {
        TableName table = new TableName(schema.getName(), name);
        List<TableView> views = new ArrayList<>(old.getDependentViews());
        for (Table other : database.getAllTablesAndViews()) {
            if (other instanceof TableView view
                    && !view.isInvalid()
                    && !views.contains(view)
                    && TableName.usedBy(view.getQuery()).contains(table)) {
                views.add(view);
            }
        }
        return views;
    }

    private void rename(Table table, String newName) {
        if (TableName.isLocal(table)) {
            WriteAccess.renameLocalTable(session, table, newName);
        } else {
            database.renameSchemaObject(session, table, newName);
        }
    }

    private DbException refused(String why) {
        return Errors.of(ErrorCode.CANNOT_DROP_2, "Cannot replace \"" + name + "\": " + why);
    }
}
