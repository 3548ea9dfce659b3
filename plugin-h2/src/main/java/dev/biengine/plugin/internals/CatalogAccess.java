package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import org.h2.engine.RightOwner;
import org.h2.schema.Schema;

/** The non-public parts of H2's schemas. */
public final class CatalogAccess {
    private static final VarHandle SCHEMA_OWNER = Members.field(Schema.class, "owner", RightOwner.class);

    private CatalogAccess() {}

    /** H2 has no statement for this. The caller stores the change. */
    public static void setOwner(Schema schema, RightOwner owner) {
        SCHEMA_OWNER.set(schema, owner);
    }
}
