package dev.biengine.plugin.reservation;

import dev.biengine.parser.statement.TablePath;
import org.h2.engine.Database;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the table that a path names: each name as an unquoted identifier first, then by its exact case. */
public final class TablePaths {
    private TablePaths() {}

    public static @Nullable Table resolve(Database database, TablePath path) {
        Table table = resolve(database.findSchema(unquoted(database, path.dataset())), path.table());
        return table != null ? table : resolve(database.findSchema(path.dataset()), path.table());
    }

    private static @Nullable Table resolve(@Nullable Schema schema, String name) {
        if (schema == null) {
            return null;
        }
        Table table = schema.resolveTableOrView(null, unquoted(schema.getDatabase(), name));
        return table != null ? table : schema.resolveTableOrView(null, name);
    }

    private static String unquoted(Database database, String name) {
        if (database.getSettings().databaseToUpper) {
            return StringUtils.toUpperEnglish(name);
        }
        return database.getSettings().databaseToLower ? StringUtils.toLowerEnglish(name) : name;
    }
}
