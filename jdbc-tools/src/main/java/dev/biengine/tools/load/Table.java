package dev.biengine.tools.load;

import dev.biengine.tools.Sql;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A generated table.
 *
 * @param primaryKey column names; empty for none
 * @param indexes the column names of each secondary index that plain H2 should have
 * @param rows yields the same rows each time. Values are null or of the class that JDBC maps the column's type to,
 *     with {@code java.time} for dates
 */
public record Table(
        String name,
        List<Column> columns,
        List<String> primaryKey,
        List<List<String>> indexes,
        Iterable<@Nullable Object[]> rows) {

    /** The CREATE TABLE statement, with no keys. */
    public String definition() {
        return columns.stream()
                .map(column -> Sql.quote(column.name()) + " " + column.type()
                        + (primaryKey.contains(column.name()) ? " NOT NULL" : ""))
                .collect(Collectors.joining(", ", "CREATE TABLE " + Sql.quote(name) + " (", ")"));
    }
}
