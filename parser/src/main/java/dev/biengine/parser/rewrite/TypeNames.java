package dev.biengine.parser.rewrite;

import dev.biengine.parser.Catalog;
import java.util.Map;
import java.util.Set;

/**
 * Replaces GoogleSQL's type names with H2's, in casts and column definitions.
 *
 * <pre>
 * CAST(a AS ARRAY&lt;INT64&gt;)   becomes   CAST(a AS BIGINT ARRAY)
 * </pre>
 */
record TypeNames(TokenEditor tokens, QueryOutline outline, Catalog catalog) {
    private static final Map<String, String> H2_NAMES =
            Map.of("STRING", "VARCHAR", "INT64", "BIGINT", "FLOAT64", "DOUBLE PRECISION", "BYTES", "VARBINARY");
    private static final Set<String> BEFORE_DEFINITION = Set.of("(", ",");
    private static final Set<String> BEFORE_ADDED_COLUMN = Set.of("ADD", "COLUMN", "EXISTS");

    /** Words that stand where a column's name can, and may be followed by a name such as {@code bytes}. */
    private static final Set<String> BEFORE_NAME = Set.of("COLUMN", "CONSTRAINT", "NOT", "CASE");

    /** Returns whether there was one. */
    boolean rewrite() {
        boolean found = false;
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.is(index, "CAST") && tokens.isCall(index)) {
                Span inside = new Span(index + 2, tokens.partner(index + 1));
                for (int as : tokens.outermost(inside)
                        .filter(at -> tokens.is(at, "AS"))
                        .toArray()) {
                    found |= rewriteType(as + 1);
                }
            } else if (followsColumnName(index)) {
                found |= rewriteType(index);
            }
        }
        return found;
    }

    private boolean followsColumnName(int index) {
        if (!tokens.isName(index - 1) || tokens.isAny(index - 1, BEFORE_NAME)) {
            return false;
        }
        if (outline.isInColumnList(index)) {
            return tokens.isAny(index - 2, BEFORE_DEFINITION);
        }
        return tokens.is(0, "ALTER") && (tokens.isAny(index - 2, BEFORE_ADDED_COLUMN) || tokens.is(index - 1, "TYPE"));
    }

    private boolean rewriteType(int index) {
        if (tokens.is(index, "ARRAY") && tokens.is(index + 1, "<") && tokens.isName(index + 2)) {
            int close = Math.max(index + 2, tokens.partner(index + 3)) + 1;
            if (tokens.is(close, ">")) {
                rewriteType(index + 2);
                tokens.replace(index, close, () -> tokens.render(new Span(index + 2, close)) + " ARRAY ");
                return true;
            }
        }
        String name = index < tokens.size() ? H2_NAMES.get(tokens.get(index).upperCase()) : null;
        if (name == null || catalog.hasFunctionOrType(tokens.get(index).storedName(catalog))) {
            return false;
        }
        tokens.replace(index, index, name);
        return true;
    }
}
