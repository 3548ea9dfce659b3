package dev.biengine.plugin.internals;

import java.lang.invoke.VarHandle;
import java.util.Map;
import org.h2.engine.Database;
import org.h2.engine.Engine;
import org.jspecify.annotations.Nullable;

/** H2's list of the databases that are open in this JVM. Resolved on first use, since only {@code serve} needs it. */
public final class EngineAccess {
    private static final VarHandle DATABASES = Members.staticField(Engine.class, "DATABASES", Map.class);
    private static final VarHandle DATABASE =
            Members.field(Members.type("org.h2.engine.Engine$DatabaseHolder"), "database", Database.class);

    private EngineAccess() {}

    /** Null unless it is open. The name is a {@code ConnectionInfo}'s. */
    public static @Nullable Database openDatabase(String name) {
        Map<?, ?> databases = (Map<?, ?>) DATABASES.get();
        Object holder;
        synchronized (databases) {
            holder = databases.get(name);
        }
        if (holder == null) {
            return null;
        }
        // H2 holds this lock while it opens the database.
        synchronized (holder) {
            return (Database) DATABASE.get(holder);
        }
    }
}
