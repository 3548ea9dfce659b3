package dev.biengine.parser;

import dev.biengine.parser.Lexeme.Kind;
import dev.biengine.parser.QueryOutline.Block;
import dev.biengine.parser.QueryOutline.Item;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Replaces a position in GROUP BY, which H2 takes for a constant, with the select item that it stands for.
 *
 * <pre>
 * SELECT UPPER(state) s, COUNT(*) … GROUP BY 1   becomes   … GROUP BY (UPPER(state))
 * </pre>
 */
final class GroupByOrdinals {
    private final TokenEditor tokens;
    private final H2Syntax syntax;
    private int copiedCharacters;

    GroupByOrdinals(TokenEditor tokens, H2Syntax syntax) {
        this.tokens = tokens;
        this.syntax = syntax;
    }

    void rewrite(Block block) {
        for (Item grouped : block.grouped()) {
            Lexeme ordinal = tokens.get(grouped.start());
            if (grouped.end() == grouped.start() + 1 && ordinal.text().matches("[0-9]{1,9}")) {
                String expression = expression(selected(block.selected(), ordinal), ordinal);
                // Nested subqueries could double the text at each level.
                copiedCharacters += expression.length();
                if (copiedCharacters > GoogleSql.MAX_STATEMENT_LENGTH) {
                    throw refused(ordinal, "makes the statement too long");
                }
                tokens.replace(grouped.start(), grouped.start(), expression);
            }
        }
    }

    private Item selected(List<Item> items, Lexeme ordinal) {
        int position = Integer.parseInt(ordinal.text());
        if (items.stream().limit(position).anyMatch(this::isWildcard)) {
            throw refused(ordinal, "counts the columns of a *; name the column instead");
        }
        if (position < 1 || position > items.size()) {
            throw refused(ordinal, "is not a position in the select list");
        }
        return items.get(position - 1);
    }

    private String expression(Item item, Lexeme ordinal) {
        int end = endOfExpression(item);
        if (IntStream.range(item.start(), end).noneMatch(index -> tokens.is(index, "?"))) {
            return "(" + tokens.render(item.start(), end) + ")";
        }
        // A copy of the item would add a parameter.
        if (end == item.end()) {
            throw refused(ordinal, "is an item with a parameter; give it an alias");
        }
        return tokens.get(item.end() - 1).text();
    }

    /** Where the item's alias starts, if it has one. */
    private int endOfExpression(Item item) {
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
                : !isKeyword(previous) || previous.is("END") || previous.is("NULL") || tokens.is(last - 2, ".");
        return endsOperand && !isKeyword(tokens.get(last)) ? last : item.end();
    }

    private boolean isWildcard(Item item) {
        int first = item.start();
        return tokens.is(first, "*") || (tokens.is(first + 1, ".") && tokens.is(first + 2, "*"));
    }

    private boolean isKeyword(Lexeme token) {
        return token.kind() == Kind.WORD && syntax.isKeyword(token.text());
    }

    private static InvalidStatementException refused(Lexeme ordinal, String why) {
        return InvalidStatementException.refused("GROUP BY " + ordinal.text() + " " + why, ordinal.start());
    }
}
