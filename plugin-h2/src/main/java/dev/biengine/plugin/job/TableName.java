package dev.biengine.plugin.job;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.h2.command.Prepared;
import org.h2.engine.Database;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.engine.User;
import org.h2.mvstore.db.MVTable;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.table.TableType;
import org.jspecify.annotations.Nullable;

/**
 * A user table by its stored names, which alone decide equality. Jobs hold these, as the table itself would keep a dropped
 * one's rows alive.
 *
 * @param hidden the table, if a statement used it whose user could not read it. Rights on a later table of that name then
 *     do not count.
 */
public record TableName(
        String schema, String table, @Nullable WeakReference<Table> hidden) {
    public static final Comparator<TableName> ORDER =
            Comparator.comparing(TableName::schema).thenComparing(TableName::table);

    public TableName(String schema, String table) {
        this(schema, table, null);
    }

    /** The user tables that a statement reads or writes, also through views, in no particular order. */
    public static List<TableName> usedBy(Prepared statement) {
        TableCollector collector = new TableCollector();
        statement.collectDependencies(collector);
        return usedBy(statement.getSession(), collector.tables());
    }

    /** The user tables among some that a session uses. */
    public static List<TableName> usedBy(SessionLocal session, List<Table> tables) {
        User user = session.getUser();
        List<TableName> names = new ArrayList<>(tables.size());
        for (Table table : tables) {
            if (table.isValid() && isUserTable(table)) {
                // A view's query belongs to the session that made it, whose user may be gone.
                boolean readable = user.isValid() && user.hasTableRight(table, Right.SELECT);
                names.add(new TableName(
                        table.getSchema().getName(), table.getName(), readable ? null : new WeakReference<>(table)));
            }
        }
        return names;
    }

    /** Whether figures that describe these tables may be shown to the session's user; null stands for unknown ones. */
    public static boolean areReadable(@Nullable List<TableName> tables, SessionLocal reader) {
        User user = reader.getUser();
        return user.isAdmin()
                || (tables != null
                        && tables.stream()
                                .map(name -> name.findFor(reader))
                                .allMatch(found -> found != null && user.hasTableRight(found, Right.SELECT)));
    }

    public static TableName of(Table table) {
        return new TableName(table.getSchema().getName(), table.getName());
    }

    /** Whether it holds rows of its own that users wrote: it is no view, derived table, function or system table. */
    public static boolean isUserTable(Table table) {
        TableType type = table.getTableType();
        return type != null && type != TableType.VIEW && type != TableType.SYSTEM_TABLE;
    }

    /** Whether only one session knows the table by its name. */
    public static boolean isLocal(Table table) {
        return table.isTemporary() && !table.isGlobalTemporary();
    }

    /** The stored table that now has this name, unless that is a local temporary one. */
    public @Nullable MVTable find(Database database) {
        Schema owner = database.findSchema(schema);
        return owner != null && owner.findTableOrView(null, table) instanceof MVTable found ? found : null;
    }

    /** Whether the session's user has some right on the table that now has this name. */
    public boolean isVisibleTo(SessionLocal session) {
        if (session.getUser().isAdmin()) {
            return true;
        }
        Table found = findFor(session);
        if (found == null) {
            return false;
        }
        // Asking for a right to write throws in a read-only database.
        return session.getUser().hasTableRight(found, Right.SELECT)
                || (!session.getDatabase().isReadOnly()
                        && (session.getUser().hasTableRight(found, Right.INSERT)
                                || session.getUser().hasTableRight(found, Right.UPDATE)
                                || session.getUser().hasTableRight(found, Right.DELETE)));
    }

    /** Whether whoever may read this table may also read the other. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    public boolean covers(TableName other) {
        return equals(other) && (other.hidden == null || (hidden != null && hidden.get() == other.hidden.get()));
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Table findFor(SessionLocal session) {
        Schema owner = session.getDatabase().findSchema(schema);
        Table found = owner == null ? null : owner.findTableOrView(session, table);
        return hidden == null || hidden.get() == found ? found : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableName name && schema.equals(name.schema) && table.equals(name.table);
    }

    @Override
    public int hashCode() {
        return 31 * schema.hashCode() + table.hashCode();
    }

    @Override
    public String toString() {
        return schema + "." + table;
    }
}
