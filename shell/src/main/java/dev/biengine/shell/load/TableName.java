package dev.biengine.shell.load;

import dev.biengine.shell.cli.UserError;
import dev.biengine.shell.load.convert.Names;
import dev.biengine.tools.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table, by the names that the database stores. */
record TableName(String schema, String name) {
    private static final String PART = "(\"(?:[^\"]|\"\")+\"|[^.\"]+)";
    private static final Pattern FORM = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    /** Reads {@code [schema.]table}, where double quotes keep a name's letter case. The schema must exist. */
    static TableName parse(String text, Connection connection) throws SQLException {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new UserError(text + " is not a table's name, which is TABLE or SCHEMA.TABLE");
        }
        Names names = new Names(connection);
        String schema = parts.group(1) == null ? connection.getSchema() : stored(parts.group(1), names);
        if (!finds(connection, "SCHEMATA WHERE schema_name = ?", schema)) {
            throw new UserError("There is no schema " + schema + ". The arguments are DATABASE TABLE FILE...");
        }
        TableName table = new TableName(schema, stored(parts.group(2), names));
        TableName asWritten = new TableName(schema, parts.group(2));
        return !table.exists(connection) && asWritten.exists(connection) ? asWritten : table;
    }

    private static String stored(String part, Names names) {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : names.stored(part);
    }

    boolean exists(Connection connection) throws SQLException {
        return finds(connection, "TABLES WHERE table_schema = ? AND table_name = ?", schema, name)
                || finds(connection, "SYNONYMS WHERE synonym_schema = ? AND synonym_name = ?", schema, name);
    }

    private static boolean finds(Connection connection, String source, String... values) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT 1 FROM INFORMATION_SCHEMA." + source)) {
            for (int i = 0; i < values.length; i++) {
                query.setString(i + 1, values[i]);
            }
            try (ResultSet rows = query.executeQuery()) {
                return rows.next();
            }
        }
    }

    String sql() {
        return Sql.quote(schema) + "." + Sql.quote(name);
    }

    @Override
    public String toString() {
        return schema + "." + name;
    }
}
