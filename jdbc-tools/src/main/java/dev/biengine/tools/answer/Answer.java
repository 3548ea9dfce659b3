package dev.biengine.tools.answer;

import dev.biengine.tools.TextTable;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query's result, read to its end.
 *
 * <p>Values are of JDK classes only, so answers from different drivers and class loaders can be compared. Types
 * without such a class are held as their text.
 */
public record Answer(List<ColumnDescription> columns, List<List<@Nullable Object>> rows) {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    public static Answer of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return read(statement.executeQuery(sql));
        }
    }

    /** Reads every value of {@code result}, and closes it. */
    public static Answer read(ResultSet result) throws SQLException {
        try (result) {
            ResultSetMetaData metadata = result.getMetaData();
            List<ColumnDescription> columns = new ArrayList<>();
            for (int column = 1; column <= metadata.getColumnCount(); column++) {
                columns.add(ColumnDescription.of(metadata, column));
            }
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(columns.size());
                for (int i = 0; i < columns.size(); i++) {
                    row.add(value(result, i + 1, columns.get(i)));
                }
                rows.add(row);
            }
            return new Answer(columns, rows);
        }
    }

    private static @Nullable Object value(ResultSet result, int column, ColumnDescription description)
            throws SQLException {
        if (description.typeName().startsWith("GEOMETRY")) {
            return result.getString(column);
        }
        if (description.isDecimalFloat()) {
            String text = result.getString(column);
            if (text == null) {
                return null;
            }
            return NOT_FINITE.contains(text) ? Double.valueOf(text) : new BigDecimal(text);
        }
        Object value = switch (description.jdbcType()) {
            case Types.DATE -> result.getObject(column, LocalDate.class);
            case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            default -> result.getObject(column);
        };
        if (value instanceof byte[] bytes && !description.typeName().equals("JSON")) {
            return HexFormat.of().formatHex(bytes);
        }
        boolean portable = value == null
                || value instanceof Number
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Temporal;
        return portable ? value : result.getString(column);
    }

    /** The labels and the first {@code maxRows} rows. */
    public TextTable toTable(int maxRows) {
        TextTable table = new TextTable(
                columns.stream().map(column -> text(column.label())).toList());
        rows.stream()
                .limit(maxRows)
                .forEach(row -> table.addRow(row.stream().map(Answer::text).toList()));
        return table;
    }

    private static String text(@Nullable Object value) {
        return value == null ? "NULL" : value.toString().replace("\n", "\\n").replace("\t", "\\t");
    }
}
