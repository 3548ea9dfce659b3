package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.HashSet;
import org.h2.engine.Database;
import org.h2.engine.RightOwner;
import org.h2.engine.SessionLocal;
import org.h2.schema.Schema;
import org.h2.table.Table;

/** The non-public parts of H2's catalog. */
public final class CatalogAccess {
    private static final VarHandle SCHEMA_OWNER = Members.field(Schema.class, "owner", RightOwner.class);
    private static final VarHandle TO_ANALYZE = Members.field(SessionLocal.class, "tablesToAnalyze", HashSet.class);

    private CatalogAccess() {}

    /** H2's own table of the statements that create each object, by the object's id. */
    public static Table definitions(Database database) {
        return (Table) Patched.DEFINITIONS.get(database);
    }

    /** Commits, and leaves the tables that are due to be analyzed to the next commit. */
    public static void commitWithoutAnalysis(SessionLocal session) {
        HashSet<?> due = (HashSet<?>) TO_ANALYZE.getAndSet(session, (HashSet<?>) null);
        session.commit(true);
        TO_ANALYZE.set(session, due);
    }

    /** H2 has no statement for this. The caller stores the change. */
    public static void setOwner(Schema schema, RightOwner owner) {
        SCHEMA_OWNER.set(schema, owner);
    }

    /** Resolved on first use, since that loads a patched class. */
    private static final class Patched {
        static final VarHandle DEFINITIONS = Members.field(Database.class, "meta", Table.class);
    }
}
