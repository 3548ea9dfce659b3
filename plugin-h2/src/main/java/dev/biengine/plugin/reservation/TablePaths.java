package dev.biengine.plugin.reservation;

import dev.biengine.parser.statement.ObjectName;
import dev.biengine.parser.statement.TablePath;
import java.util.Optional;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.schema.Schema;
import org.h2.table.Table;
import org.h2.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a path names: each name as an unquoted identifier first, then by its exact case. */
public final class TablePaths {
    private TablePaths() {}

    public static @Nullable Table resolve(Database database, TablePath path) {
        Schema schema = findSchema(database, path.dataset(), path.table());
        return schema == null ? null : findTable(schema, path.table());
    }

    /** The names of the table, or those that it would get if it were created. */
    public static ObjectName storedName(Database database, String dataset, String table) {
        Schema schema = findSchema(database, dataset, table);
        String name = unquoted(database, table);
        if (schema == null) {
            return new ObjectName(unquoted(database, dataset), name);
        }
        boolean exact = schema.resolveTableOrView(null, name) == null && findTable(schema, table) != null;
        return new ObjectName(schema.getName(), exact ? table : name);
    }

    /** Whether the path names the table, or is a pattern that matches it. */
    @SuppressWarnings("ReferenceEquality") // H2 compares objects by their ids, which it reuses.
    public static boolean covers(TablePath path, Table table) {
        Database database = table.getDatabase();
        if (!path.isPattern()) {
            return resolve(database, path) == table;
        }
        return table.isValid()
                && findSchema(database, path.dataset(), path.table()) == table.getSchema()
                && (matches(database, unquoted(database, path.table()), table.getName())
                        || matches(database, path.table(), table.getName()));
    }

    /**
     * A path that covers the table: its name, or a pattern where that has a dot or loses to a name in another case.
     * Empty if the schema's name is at fault, which takes no pattern.
     */
    public static Optional<TablePath> pathOf(Table table) {
        String name = table.getName().replace('.', '*');
        return Stream.of(name, name + "*")
                .flatMap(form -> TablePath.parse(table.getSchema().getName() + "." + form).stream())
                .filter(path -> covers(path, table))
                .findFirst();
    }

    public static String unquoted(Database database, String name) {
        if (database.getSettings().databaseToUpper) {
            return StringUtils.toUpperEnglish(name);
        }
        return database.getSettings().databaseToLower ? StringUtils.toLowerEnglish(name) : name;
    }

    /** Takes each piece between the stars at its first place, which needs no backtracking. */
    private static boolean matches(Database database, String pattern, String name) {
        boolean ignoreCase = database.getSettings().caseInsensitiveIdentifiers;
        String[] pieces = pattern.split("\\*", -1);
        int position = 0;
        for (int i = 0; i < pieces.length; i++) {
            int latest = name.length() - pieces[i].length();
            position = i == pieces.length - 1 ? Math.max(position, latest) : position;
            while (!name.regionMatches(ignoreCase, position, pieces[i], 0, pieces[i].length())) {
                if (i == 0 || ++position > latest) {
                    return false;
                }
            }
            position += pieces[i].length();
        }
        return true;
    }

    /** Of two schemas that differ in case, the one that has the table. */
    private static @Nullable Schema findSchema(Database database, String dataset, String table) {
        Schema folded = database.findSchema(unquoted(database, dataset));
        Schema exact = database.findSchema(dataset);
        if (folded == null || exact == null) {
            return folded == null ? exact : folded;
        }
        return findTable(folded, table) == null && findTable(exact, table) != null ? exact : folded;
    }

    private static @Nullable Table findTable(Schema schema, String name) {
        Table table = schema.resolveTableOrView(null, unquoted(schema.getDatabase(), name));
        return table != null ? table : schema.resolveTableOrView(null, name);
    }
}
