package dev.biengine.parser;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One statement of a text, without its semicolon.
 *
 * @param lexemes all of them, spaces and comments included
 * @param google whether they follow GoogleSQL's lexical rules rather than H2's
 * @param end the index after the semicolon, or the length of the text
 */
record SourceStatement(List<Lexeme> lexemes, boolean google, int end) {
    List<Lexeme> significant() {
        return lexemes.stream().filter(Lexeme::isSignificant).toList();
    }

    String text() {
        return lexemes.stream().map(Lexeme::text).collect(Collectors.joining());
    }

    boolean endsWithSemicolon() {
        return lexemes.isEmpty() || lexemes.get(lexemes.size() - 1).end() < end;
    }

    boolean startsWith(String... keywords) {
        List<Lexeme> first = lexemes.stream()
                .filter(Lexeme::isSignificant)
                .limit(keywords.length)
                .toList();
        for (int i = 0; i < keywords.length; i++) {
            if (i == first.size() || !first.get(i).is(keywords[i])) {
                return false;
            }
        }
        return true;
    }

    boolean isEngineStatement() {
        return startsWith("ALTER", "BI_CAPACITY") || startsWith("SET", "BI_ENGINE");
    }
}
