package dev.biengine.parser.statement;

import org.jspecify.annotations.Nullable;

/**
 * {@code CREATE TABLE} with {@code OR REPLACE}, a layout or options.
 *
 * @param head H2's SQL before the name, without {@code OR REPLACE}
 * @param tail H2's SQL after the name, without the layout and the options
 */
public record CreateTable(
        String head,
        ObjectName name,
        String tail,
        boolean replace,
        Layout layout,
        @Nullable String description) implements Statement {
    /** The statement for H2, which creates the table under the given name. */
    public String sql(ObjectName table) {
        return head + " " + table.sql() + " " + tail;
    }
}
