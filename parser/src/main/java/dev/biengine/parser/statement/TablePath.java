package dev.biengine.parser.statement;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code [project.]dataset.table}.
 *
 * @param text the whole path, exactly as written
 */
public record TablePath(String text, String dataset, String table) {
    private static final Pattern FORM = Pattern.compile("(?:[^.]+\\.)?([^.]+)\\.([^.]+)");

    /** Whether the table's name has a {@code *}, which stands for any characters. */
    public boolean isPattern() {
        return table.contains("*");
    }

    /** Empty if the text does not have two or three parts. */
    public static Optional<TablePath> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches() ? Optional.of(new TablePath(text, parts.group(1), parts.group(2))) : Optional.empty();
    }
}
