package dev.biengine.sqltests.corpus;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Variants of a query that reads no table, which the accelerator would never see. They read a table of one row instead,
 * whose columns hold the query's literals.
 */
final class StoredLiterals {
    static final String TABLE = "stored_literals";

    private static final int MOST_LITERALS = 8;
    private static final Pattern LITERAL = Pattern.compile("(?i)(?<![\\w.\"])(?:INTERVAL [-+]?'[^']*' \\w+(?: TO \\w+)?"
            + "|(?:(?:DATE|TIME|TIMESTAMP|JSON|UUID|GEOMETRY)(?: WITH(?:OUT)? TIME ZONE)? |X|N|U&)?'(?:[^']|'')*+'"
            + "|\\d+(?:\\.\\d*)?(?:E[-+]?\\d+)?(?!\\w)|(?:TRUE|FALSE)\\b)");
    private static final Pattern FROM_CLAUSE =
            Pattern.compile("(?i)\\bFROM\\s*\\(?\\s*(VALUES|SELECT|DUAL|SYSTEM_RANGE)|^WITH|^VALUES");

    private final String sql;
    private final List<MatchResult> literals;

    StoredLiterals(String query) {
        sql = query.replaceFirst("(?i)^CALL\\b", "SELECT");
        literals = FROM_CLAUSE.matcher(sql).find()
                ? List.of()
                : LITERAL.matcher(sql).results().limit(MOST_LITERALS).toList();
    }

    String createTable() {
        return IntStream.range(0, literals.size())
                .mapToObj(i -> ", " + literals.get(i).group() + " literal" + i)
                .collect(Collectors.joining("", "CREATE TABLE " + TABLE + " AS SELECT 1 one", ""));
    }

    /** The query joined to the table, then with each literal as a column, then with all. Not all are valid SQL. */
    List<String> variants() {
        List<String> variants = new ArrayList<>(List.of("SELECT q.* FROM " + TABLE + ", (" + sql + ") q"));
        for (int i = 0; i < literals.size(); i++) {
            variants.add(withColumns(i, i + 1));
        }
        if (literals.size() > 1) {
            variants.add(withColumns(0, literals.size()));
        }
        return variants;
    }

    private String withColumns(int from, int to) {
        StringBuilder text = new StringBuilder(sql);
        for (int i = to - 1; i >= from; i--) {
            text.replace(literals.get(i).start(), literals.get(i).end(), "(literal" + i + ")");
        }
        return text + " FROM " + TABLE;
    }
}
