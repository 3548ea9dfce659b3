package dev.biengine.shell.load.convert;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** How the names in a file or on the command line meet those of the database. */
public final class Names {
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    private final UnaryOperator<String> fold;

    public Names(Connection connection) throws SQLException {
        DatabaseMetaData database = connection.getMetaData();
        if (database.storesUpperCaseIdentifiers()) {
            fold = name -> name.toUpperCase(Locale.ROOT);
        } else {
            fold = database.storesLowerCaseIdentifiers() ? name -> name.toLowerCase(Locale.ROOT) : name -> name;
        }
    }

    /** A name that SQL can have without quotes is stored as it would be then. Any other stays as it is. */
    public String stored(String name) {
        return PLAIN.matcher(name).matches() ? fold.apply(name) : name;
    }

    /** Finds a name as it is written, or else in any letter case; -1 if it is not there. */
    public static int indexOf(String name, List<String> names) {
        int exact = names.indexOf(name);
        return exact >= 0
                ? exact
                : names.stream()
                        .map(other -> other.toUpperCase(Locale.ROOT))
                        .toList()
                        .indexOf(name.toUpperCase(Locale.ROOT));
    }
}
