package dev.biengine.parser.statement;

import org.jspecify.annotations.Nullable;

/**
 * A table or view by the names that H2 stores.
 *
 * @param schema null for the session's current one
 */
public record ObjectName(@Nullable String schema, String name) {
    public static String quote(String storedName) {
        return '"' + storedName.replace("\"", "\"\"") + '"';
    }

    public String sql() {
        return schema == null ? quote(name) : quote(schema) + "." + quote(name);
    }
}
