package dev.biengine.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lays out cells as a Markdown table, with columns of figures aligned to the right. */
public final class TextTable {
    private static final Pattern FIGURE = Pattern.compile("NULL|-?|[<>-]?[0-9][0-9,.E+-]*( ms|x)?");

    private final List<List<String>> headings = new ArrayList<>();
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(List<String> heading) {
        headings.add(heading);
    }

    public void addHeading(List<String> cells) {
        headings.add(cells);
    }

    public void addRow(List<String> cells) {
        rows.add(cells);
    }

    public List<String> lines() {
        int columns = headings.get(0).size();
        List<String> formats = new ArrayList<>();
        List<String> rule = new ArrayList<>();
        for (int i = 0; i < columns; i++) {
            int column = i;
            int width = Stream.concat(headings.stream(), rows.stream())
                    .mapToInt(row -> row.get(column).length())
                    .reduce(1, Math::max);
            boolean figures = rows.stream()
                    .allMatch(row -> FIGURE.matcher(row.get(column)).matches());
            formats.add((figures ? "%" : "%-") + width + "s");
            rule.add("-".repeat(width + 2));
        }
        String format = "| " + String.join(" | ", formats) + " |";
        List<String> lines = new ArrayList<>();
        headings.forEach(row -> lines.add(String.format(format, row.toArray())));
        lines.add("|" + String.join("|", rule) + "|");
        rows.forEach(row -> lines.add(String.format(format, row.toArray())));
        return lines;
    }

    @Override
    public String toString() {
        return String.join(System.lineSeparator(), lines());
    }
}
