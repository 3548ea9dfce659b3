package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.command.ddl.CreateTable;
import org.h2.command.dml.Insert;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.table.Column;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** The non-public parts of H2's statements that fill a table from a query. */
public final class WriteAccess {
    private static final VarHandle AS_QUERY = Members.field(CreateTable.class, "asQuery", Query.class);
    private static final VarHandle INSERT_QUERY = Members.field(Insert.class, "query", Query.class);
    private static final VarHandle INSERT_COLUMNS = Members.field(Insert.class, "columns", Column[].class);
    private static final VarHandle LOCAL_TABLES = Members.field(SessionLocal.class, "localTempTables", HashMap.class);

    private WriteAccess() {}

    public static @Nullable Query query(CreateTable create) {
        return (Query) AS_QUERY.get(create);
    }

    public static @Nullable Query query(Insert insert) {
        return (Query) INSERT_QUERY.get(insert);
    }

    /** H2 has no statement for this. */
    @SuppressWarnings("unchecked")
    public static void renameLocalTable(SessionLocal session, Table table, String name) {
        Map<String, Table> tables = (HashMap<String, Table>) LOCAL_TABLES.get(session);
        tables.remove(table.getName());
        table.rename(name);
        tables.put(name, table);
    }

    /** The columns that a prepared INSERT fills, in the order of its values. */
    public static List<Column> columns(Insert insert) {
        return List.of((Column[]) INSERT_COLUMNS.get(insert));
    }
}
