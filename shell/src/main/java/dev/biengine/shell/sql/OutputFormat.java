package dev.biengine.shell.sql;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.biengine.tools.TextTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.h2.jdbc.JdbcResultSet;
import org.jspecify.annotations.Nullable;

/**
 * The ways to print a result. SQLLine's own would not do for a pipe: they cut wide rows, print a NULL number in CSV as
 * a word, and leave labels in JSON unescaped.
 */
enum OutputFormat {
    TABLE,
    CSV,
    JSON;

    /** A table's rows must be held to align them, so a long one is printed in parts. */
    private static final int TABLE_ROWS = 10_000;

    /** Returns the number of rows. */
    long write(ResultSet result, PrintWriter out) throws SQLException, IOException {
        List<String> labels = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            labels.add(result.getMetaData().getColumnLabel(column));
        }
        return switch (this) {
            case TABLE -> table(result, labels, out);
            case CSV -> csv(result, labels, out);
            case JSON -> JsonLines.write(result, labels, out);
        };
    }

    private static long table(ResultSet result, List<String> labels, PrintWriter out) throws SQLException {
        long rows = 0;
        // What EXPLAIN returns is unreadable on one line.
        boolean isPlan = labels.equals(List.of("PLAN"));
        TextTable table = new TextTable(printable(labels));
        while (result.next()) {
            if (rows > 0 && rows % TABLE_ROWS == 0) {
                out.println(table);
                table = new TextTable(printable(labels));
            }
            List<@Nullable String> cells = texts(result);
            String plan = isPlan ? cells.get(0) : null;
            if (plan != null) {
                for (String line : plan.lines().toList()) {
                    table.addRow(printable(List.of(line)));
                }
            } else {
                table.addRow(printable(cells));
            }
            rows++;
        }
        out.println(table);
        return rows;
    }

    /** Control characters would break the table's lines, or give orders to the terminal. */
    private static List<String> printable(List<@Nullable String> cells) {
        return cells.stream()
                .map(cell -> cell == null
                        ? "NULL"
                        : cell.replace("\n", "\\n")
                                .replace("\r", "\\r")
                                .replace("\t", "\\t")
                                .replaceAll("\\p{Cc}", "\uFFFD"))
                .toList();
    }

    private static long csv(ResultSet result, List<String> labels, PrintWriter out) throws SQLException, IOException {
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(out);
        csv.writeRecord(labels);
        long rows = 0;
        for (; result.next(); rows++) {
            csv.writeRecord(texts(result));
        }
        csv.flush();
        return rows;
    }

    private static List<@Nullable String> texts(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<@Nullable String> texts = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            texts.add(ValueText.of(result.unwrap(JdbcResultSet.class).getInternal(column)));
        }
        return texts;
    }
}
