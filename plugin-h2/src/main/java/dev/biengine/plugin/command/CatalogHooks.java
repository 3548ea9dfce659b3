package dev.biengine.plugin.command;

import dev.biengine.plugin.reservation.CapacityTable;
import org.h2.engine.Database;
import org.h2.engine.User;
import org.h2.table.Table;
import org.jspecify.annotations.Nullable;

/** What the patched classes of H2 call so that the reservation's table gets in the way of no statement. */
public final class CatalogHooks {
    private CatalogHooks() {}

    /** Some settings, such as the collation, can be changed only while there is no such table. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    public static @Nullable Table getFirstUserTable(Database database) {
        Table first = database.getFirstUserTable();
        if (first == null || first != CapacityTable.find(database)) {
            return first;
        }
        return database.getAllTablesAndViews().stream()
                .filter(table -> table != first && table.getCreateSQL() != null)
                .findFirst()
                .orElse(null);
    }

    /** In DROP USER. */
    public static void checkOwnsNoSchemas(User user) {
        CapacityTable.disown(user);
        user.checkOwnsNoSchemas();
    }

    /** In ALTER USER. A former admin must not keep an owner's right to change the reservation. */
    public static void setAdmin(User user, boolean admin) {
        if (!admin) {
            CapacityTable.disown(user);
        }
        user.setAdmin(admin);
    }
}
