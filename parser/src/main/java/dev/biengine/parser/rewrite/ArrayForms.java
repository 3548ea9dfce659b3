package dev.biengine.parser.rewrite;

import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import java.util.Set;

/**
 * Replaces array literals, and tests for membership in an array.
 *
 * <pre>
 * [1, 2]                 becomes   ARRAY[1, 2]
 * a IN UNNEST([1, 2])    becomes   a IN (1, 2)
 * a NOT IN UNNEST(b)     becomes   a &lt;&gt; ALL(COALESCE(b, ARRAY[]))
 * </pre>
 */
record ArrayForms(TokenEditor tokens) {
    /** After any other word, a bracket is a subscript, or belongs to H2's own ARRAY. */
    private static final Set<String> BEFORE_OPERAND = Set.of(
            "SELECT", "DISTINCT", "CALL", "VALUES", "DEFAULT", "CASE", "WHEN", "THEN", "ELSE", "WHERE", "AND", "OR");

    /** Returns whether there was one. */
    boolean rewrite() {
        boolean found = false;
        for (int index = 1; index < tokens.size(); index++) {
            if (tokens.is(index, "[") && startsOperand(index)) {
                tokens.replace(index, index, " ARRAY[");
                found = true;
            } else if (tokens.is(index - 1, "IN") && tokens.is(index, "UNNEST") && tokens.isCall(index)) {
                membership(index);
                found = true;
            }
        }
        return found;
    }

    private boolean startsOperand(int index) {
        Lexeme previous = tokens.get(index - 1);
        return previous.kind() == Kind.SYMBOL
                ? !previous.is(")") && !previous.is("]") && !previous.is("?")
                : tokens.isAny(index - 1, BEFORE_OPERAND);
    }

    private void membership(int unnest) {
        int close = tokens.partner(unnest + 1);
        Span array = new Span(unnest + 2, close);
        if (tokens.is(array.start(), "[") && tokens.partner(array.start()) == close - 1 && array.size() > 2) {
            tokens.replace(unnest, close, () -> "(" + tokens.render(new Span(array.start() + 1, close - 1)) + ")");
            return;
        }
        boolean negated = tokens.is(unnest - 2, "NOT");
        tokens.replace(
                unnest - (negated ? 2 : 1),
                close,
                () -> (negated ? " <> ALL" : " = ANY") + "(COALESCE(" + tokens.render(array) + ", ARRAY[]))");
    }
}
