package dev.biengine.parser;

import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StatementSplitter;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One statement of a text, for a client that sends them one by one. A {@code BEGIN … END} block is one statement.
 *
 * @param sql the statement without its semicolon
 * @param start where its first word is in the text
 * @param complete whether a semicolon ends it, outside any block, quotes and comment
 */
public record ScriptPiece(String sql, int start, boolean complete) {
    private static final Pattern THREE_QUOTES = Pattern.compile("[rR]?(['\"])\\1\\1");

    /** The statements of the text, cut as they are asked for. Empty ones are left out. */
    public static Stream<ScriptPiece> split(String text) {
        StatementSplitter splitter = new StatementSplitter(text, false);
        Supplier<Optional<SourceStatement>> next =
                () -> splitter.hasNext() ? Optional.of(splitter.next()) : Optional.empty();
        return Stream.iterate(next.get(), Optional::isPresent, previous -> next.get())
                .map(Optional::orElseThrow)
                .mapMulti((statement, pieces) -> statement.lexemes().stream()
                        .filter(lexeme -> lexeme.isSignificant() || isOpenComment(lexeme))
                        .findFirst()
                        .ifPresent(first -> pieces.accept(
                                new ScriptPiece(statement.text().strip(), first.start(), isComplete(statement)))));
    }

    private static boolean isOpenComment(Lexeme lexeme) {
        return lexeme.text().startsWith("/*") && !lexeme.text().endsWith("*/");
    }

    /** Until they are closed, GoogleSQL's lexer takes triple quotes for an empty string and a comment for symbols. */
    private static boolean isComplete(SourceStatement statement) {
        List<Lexeme> lexemes = statement.lexemes();
        for (int i = 1; i < lexemes.size(); i++) {
            Lexeme before = lexemes.get(i - 1);
            Lexeme after = lexemes.get(i);
            boolean tripleQuote = before.kind() == Lexeme.Kind.GOOGLE_STRING
                    && THREE_QUOTES
                            .matcher(before.text() + after.text().charAt(0))
                            .matches();
            if (tripleQuote || (before.is("/") && after.is("*"))) {
                return false;
            }
        }
        return statement.endsWithSemicolon();
    }
}
