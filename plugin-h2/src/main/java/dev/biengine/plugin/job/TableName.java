package dev.biengine.plugin.job;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.h2.engine.DbObject;
import org.h2.engine.Right;
import org.h2.engine.SessionLocal;
import org.h2.schema.Schema;
import org.h2.table.QueryExpressionTable;
import org.h2.table.Table;
import org.h2.table.TableType;

/** A user table by its stored names. Jobs hold these, as the table itself would keep a dropped one's rows alive. */
public record TableName(String schema, String table) {
    public static final Comparator<TableName> ORDER =
            Comparator.comparing(TableName::schema).thenComparing(TableName::table);

    /** The user tables among a statement's dependencies and behind its views, in no particular order. */
    public static List<TableName> behind(Set<DbObject> dependencies) {
        List<TableName> names = new ArrayList<>(dependencies.size());
        for (DbObject dependency : throughViews(dependencies)) {
            if (dependency instanceof Table table && isUserTable(table)) {
                names.add(new TableName(table.getSchema().getName(), table.getName()));
            }
        }
        return names;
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

    private static boolean isUserTable(Table table) {
        TableType type = table.getTableType();
        return table.isValid() && type != null && type != TableType.VIEW && type != TableType.SYSTEM_TABLE;
    }

    /** H2's own list stops at a view inside a view. */
    private static Set<DbObject> throughViews(Set<DbObject> dependencies) {
        Set<DbObject> all = dependencies;
        for (DbObject dependency : dependencies) {
            if (dependency instanceof QueryExpressionTable view) {
                all = all == dependencies ? new HashSet<>(dependencies) : all;
                addTablesOf(view, all, new HashSet<>());
            }
        }
        return all;
    }

    private static void addTablesOf(QueryExpressionTable view, Set<DbObject> all, Set<Table> visited) {
        if (view.getQuery() == null || !visited.add(view)) {
            return;
        }
        HashSet<DbObject> inner = new HashSet<>();
        view.getQuery().collectDependencies(inner);
        all.addAll(inner);
        for (DbObject dependency : inner) {
            if (dependency instanceof QueryExpressionTable nested) {
                addTablesOf(nested, all, visited);
            }
        }
    }
}
