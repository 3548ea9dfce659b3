package dev.biengine.plugin.job;

import java.util.Comparator;
import java.util.List;
import org.h2.command.Prepared;
import org.h2.engine.Database;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.db.MVTable;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.table.TableType;
import org.jspecify.annotations.Nullable;

/** A user table by its stored names. Jobs hold these, as the table itself would keep a dropped one's rows alive. */
public record TableName(String schema, String table) {
    public static final Comparator<TableName> ORDER =
            Comparator.comparing(TableName::schema).thenComparing(TableName::table);

    /** The user tables that a statement reads or writes, also through views, in no particular order. */
    public static List<TableName> usedBy(Prepared statement) {
        TableCollector collector = new TableCollector();
        statement.collectDependencies(collector);
        return collector.userTables();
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
        Schema owner = session.getDatabase().findSchema(schema);
        Table found = owner == null ? null : owner.findTableOrView(session, table);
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

    @Override
    public String toString() {
        return schema + "." + table;
    }
}
