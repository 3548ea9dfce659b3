package dev.biengine.plugin.reservation;

import dev.biengine.parser.statement.TablePath;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.Database;

/**
 * Undoes what H2's Recover tool does to a list of paths. Its script passes every array through text, so that {@code
 * ['a.b', 'c.d']} comes back as the one element {@code '[a.b, c.d]'}, with another pair of brackets each time.
 */
final class RecoveredList {
    private static final String SEPARATOR = ", ";

    private RecoveredList() {}

    /** Any other list is returned as it is. */
    static List<String> entriesOf(List<String> stored, Database database) {
        if (stored.size() != 1
                || !stored.get(0).startsWith("[")
                || !stored.get(0).endsWith("]")) {
            return stored;
        }
        String text = stored.get(0).substring(1, stored.get(0).length() - 1);
        if (text.isEmpty()) {
            return List.of();
        }
        List<String> inner = entriesOf(List.of(text), database);
        return inner.equals(List.of(text)) ? split(text, database) : inner;
    }

    /** Names may have the separator in them, so it ends an entry only where it stands between two paths. */
    private static List<String> split(String text, Database database) {
        List<String> entries = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf(SEPARATOR); end >= 0; end = text.indexOf(SEPARATOR, end + 1)) {
            String entry = text.substring(start, end);
            if (isPath(entry)
                    && !spansSchema(text, entry.lastIndexOf('.') + start + 1, end, database)
                    && startsWithPath(text.substring(end + SEPARATOR.length()), database)) {
                entries.add(entry);
                start = end + SEPARATOR.length();
            }
        }
        entries.add(text.substring(start));
        return entries;
    }

    private static boolean startsWithPath(String text, Database database) {
        return isPath(text.split(SEPARATOR, 2)[0]) || spansSchema(text, 0, 0, database);
    }

    /** Whether a schema's name and a dot stand at the start, and reach past the given place. */
    private static boolean spansSchema(String text, int start, int past, Database database) {
        int dot = text.indexOf('.', past);
        return dot >= 0
                && database.getAllSchemasNoMeta().stream()
                        .anyMatch(schema -> text.substring(start, dot).equalsIgnoreCase(schema.getName()));
    }

    private static boolean isPath(String text) {
        return TablePath.parse(text).isPresent();
    }
}
