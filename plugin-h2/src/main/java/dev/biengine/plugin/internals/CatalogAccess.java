package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.h2.engine.Database;
import org.h2.engine.RightOwner;
import org.h2.schema.InformationSchema;
import org.h2.schema.Schema;
import org.h2.table.Table;

/** The non-public parts of H2's schemas. */
public final class CatalogAccess {
    private static final VarHandle INFO_SCHEMA = Members.field(Database.class, "infoSchema", Schema.class);
    private static final VarHandle NEW_TABLES = Members.field(InformationSchema.class, "newTables", HashMap.class);
    private static final VarHandle OLD_TABLES = Members.field(InformationSchema.class, "oldTables", HashMap.class);
    private static final VarHandle SCHEMA_OWNER = Members.field(Schema.class, "owner", RightOwner.class);
    private static final MethodHandle FILL_MAP =
            Members.method(InformationSchema.class, "fillMap", HashMap.class, boolean.class);

    private CatalogAccess() {}

    /**
     * Adds tables to INFORMATION_SCHEMA.
     *
     * @param legacy whether to add them to what sessions with OLD_INFORMATION_SCHEMA see
     */
    public static void addSystemTables(Database database, boolean legacy, Function<Schema, List<Table>> tables) {
        InformationSchema schema = (InformationSchema) (Schema) INFO_SCHEMA.get(database);
        // Readers take no lock, so they get a new map.
        HashMap<String, Table> extended = database.newStringMap();
        extended.putAll(systemTables(schema, legacy));
        for (Table table : tables.apply(schema)) {
            extended.put(table.getName(), table);
        }
        (legacy ? OLD_TABLES : NEW_TABLES).setVolatile(schema, extended);
    }

    /** H2 has no statement for this. The caller stores the change. */
    public static void setOwner(Schema schema, RightOwner owner) {
        SCHEMA_OWNER.set(schema, owner);
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Table> systemTables(InformationSchema schema, boolean legacy) {
        try {
            return (HashMap<String, Table>) FILL_MAP.invokeExact(schema, legacy);
        } catch (Throwable e) {
            throw Members.unchecked(e);
        }
    }
}
