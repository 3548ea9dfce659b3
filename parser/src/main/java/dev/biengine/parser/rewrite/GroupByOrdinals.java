package dev.biengine.parser.rewrite;

import dev.biengine.parser.H2Syntax;
import dev.biengine.parser.InvalidStatementException;
import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.rewrite.QueryOutline.Block;
import java.util.List;

/**
 * Replaces a position in GROUP BY, which H2 takes for a constant, with the select item that it stands for.
 *
 * <pre>
 * SELECT UPPER(state) s, COUNT(*) … GROUP BY 1   becomes   … GROUP BY (UPPER(state))
 * </pre>
 */
record GroupByOrdinals(TokenEditor tokens, QueryOutline outline, H2Syntax syntax) {

    void rewrite(Block block) {
        for (Span grouped : block.grouped) {
            Lexeme ordinal = tokens.get(grouped.start());
            if (grouped.size() == 1 && ordinal.text().matches("[0-9]{1,9}")) {
                Span item = selected(block.selected, ordinal);
                Span expression = new Span(item.start(), endOfExpression(item));
                tokens.replace(grouped.start(), grouped.start(), () -> "(" + tokens.render(expression) + ")");
            }
        }
    }

    private Span selected(List<Span> items, Lexeme ordinal) {
        int position = Integer.parseInt(ordinal.text());
        if (position < 1 || position > items.size()) {
            throw refused(ordinal, "is not a position in the select list");
        }
        if (items.stream().limit(position).anyMatch(item -> outline.starOf(item) >= 0)) {
            throw refused(ordinal, "counts the columns of a *; name the column instead");
        }
        return items.get(position - 1);
    }

    /** Where the item's alias starts, if it has one. */
    private int endOfExpression(Span item) {
        int last = item.end() - 1;
        if (last == item.start() || !tokens.get(last).isName()) {
            return item.end();
        }
        if (last - 1 > item.start() && tokens.is(last - 1, "AS")) {
            return last - 1;
        }
        Lexeme previous = tokens.get(last - 1);
        boolean endsOperand = previous.kind() == Kind.SYMBOL
                ? previous.is(")") || previous.is("]") || previous.is("?")
                : !previous.isKeyword(syntax) || previous.is("END") || previous.is("NULL") || tokens.is(last - 2, ".");
        return endsOperand && !tokens.get(last).isKeyword(syntax) ? last : item.end();
    }

    private static InvalidStatementException refused(Lexeme ordinal, String why) {
        return InvalidStatementException.refused("GROUP BY " + ordinal.text() + " " + why, ordinal.start());
    }
}
