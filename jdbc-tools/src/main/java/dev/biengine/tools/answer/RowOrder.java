package dev.biengine.tools.answer;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How much of an answer's row order is fixed.
 *
 * @param keys the columns, from 0, whose values must come in the same sequence; rows that tie on them may swap
 * @param cutAtStart whether OFFSET may have split the first tie, so that any of its rows may appear
 * @param cutAtEnd whether FETCH may have split the last tie
 */
public record RowOrder(List<Integer> keys, boolean cutAtStart, boolean cutAtEnd) {
    /** Rows may come in any order. */
    public static final RowOrder ANY = new RowOrder(List.of(), false, false);

    // EXPLAIN starts a line with each clause of a query, and writes a sort key that is selected as its position.
    private static final Pattern TAIL = Pattern.compile(
            "(?:\nORDER BY (?<keys>.*))?(?<offset>\nOFFSET .* ROWS?)?(?<fetch>\\sFETCH (?:FIRST|NEXT) .*ROWS? (?:ONLY|WITH TIES))?$");
    private static final Pattern POSITION = Pattern.compile("(\\d+)(?: DESC)?(?: NULLS (?:FIRST|LAST))?(?:, |$)");

    /** Finds a query's order, which may cost as much as planning it. */
    @FunctionalInterface
    public interface Source {
        /** Empty if the order is fixed row by row. */
        Optional<RowOrder> get() throws SQLException;
    }

    /**
     * What the query's own ORDER BY, OFFSET and FETCH fix, according to plain H2. Keys from the first one that is not
     * selected onwards cannot be seen in an answer, and are left out.
     */
    public static RowOrder of(Connection plainH2, String sql) throws SQLException {
        Matcher tail = tail(plainH2, sql);
        List<Integer> keys = new ArrayList<>();
        leadingKeys(tail, keys);
        return of(tail, keys);
    }

    /** Like {@link #of(Connection, String)}, but empty unless there is an ORDER BY and all of its keys are selected. */
    public static Optional<RowOrder> ifVisible(Connection plainH2, String sql) throws SQLException {
        Matcher tail = tail(plainH2, sql);
        List<Integer> keys = new ArrayList<>();
        return leadingKeys(tail, keys) ? Optional.of(of(tail, keys)) : Optional.empty();
    }

    private static RowOrder of(Matcher tail, List<Integer> keys) {
        String fetch = tail.group("fetch");
        return new RowOrder(List.copyOf(keys), tail.group("offset") != null, fetch != null && fetch.endsWith("ONLY"));
    }

    private static Matcher tail(Connection plainH2, String sql) throws SQLException {
        try (PreparedStatement explain = plainH2.prepareStatement("EXPLAIN " + sql);
                ResultSet plan = explain.executeQuery()) {
            plan.next();
            Matcher tail = TAIL.matcher(plan.getString(1).replaceAll("\n/\\* .* \\*/", ""));
            if (!tail.find()) {
                throw new AssertionError("the pattern matches the end of any text");
            }
            return tail;
        }
    }

    /** Adds the leading keys that are selected, and tells whether they are all of the keys. */
    private static boolean leadingKeys(Matcher tail, List<Integer> keys) {
        String text = tail.group("keys");
        if (text == null) {
            return false;
        }
        Matcher position = POSITION.matcher(text);
        while (position.lookingAt()) {
            keys.add(Integer.parseInt(position.group(1)) - 1);
            position.region(position.end(), text.length());
        }
        return position.regionStart() == text.length();
    }
}
