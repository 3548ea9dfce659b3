package dev.biengine.parser.masking;

import java.util.HashMap;
import java.util.Map;

/**
 * Finds the shapes of statements. Lexing a key look-up takes longer than H2 does to run it, so a text that plainly
 * differs from an earlier one only in its literals gets that one's shape. Not thread-safe.
 */
public final class QueryShapes {
    private static final int MAX_KNOWN = 1000;
    private static final int MAX_CHARACTERS = 1 << 18;

    private record Key(String skeleton, boolean inScript, boolean bracketNames) {}

    private final Map<Key, QueryShape> known = new HashMap<>();
    private int characters;

    public QueryShape of(String sql, SqlOrigin origin, boolean bracketNames) {
        boolean inScript = origin != SqlOrigin.CLIENT;
        String skeleton = skeleton(sql);
        if (skeleton.length() > QueryShape.MAX_LENGTH) {
            return QueryShape.of(sql, inScript, bracketNames);
        }
        if (known.size() >= MAX_KNOWN || characters >= MAX_CHARACTERS) {
            known.clear();
            characters = 0;
        }
        return known.computeIfAbsent(new Key(skeleton, inScript, bracketNames), key -> {
            characters += skeleton.length();
            return QueryShape.of(sql, inScript, bracketNames);
        });
    }

    /** The text with one character in each number and string, up to the first thing that the dialects may read differently. */
    private static String skeleton(String sql) {
        if (sql.indexOf('\\') >= 0 || sql.contains("'''") || sql.contains("\"\"\"")) {
            return sql;
        }
        StringBuilder skeleton = new StringBuilder(sql.length());
        int copied = 0;
        int at = 0;
        while (at < sql.length() && !startsDoubtful(sql, at)) {
            char first = sql.charAt(at);
            int end = at + 1;
            if (first == '\'' || first == '"' || first == '`') {
                end = sql.indexOf(first, end) + 1;
                if (end == 0) {
                    break;
                }
                if (first == '\'') {
                    skeleton.append(sql, copied, at).append("'0'");
                    copied = end;
                }
            } else if (isDigit(first) && at > 0 && !mayBeInWord(sql.charAt(at - 1))) {
                while (end < sql.length() && isDigit(sql.charAt(end))) {
                    end++;
                }
                skeleton.append(sql, copied, at).append('0');
                copied = end;
            }
            at = end;
        }
        return skeleton.append(sql, copied, sql.length()).toString();
    }

    private static boolean startsDoubtful(String sql, int at) {
        return switch (sql.charAt(at)) {
            case '#', '$', '[' -> true;
            case '-' -> sql.startsWith("--", at);
            case '/' -> sql.startsWith("/*", at) || sql.startsWith("//", at);
            default -> false;
        };
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean mayBeInWord(char character) {
        return character > '~' || character == '_' || Character.isLetterOrDigit(character);
    }
}
