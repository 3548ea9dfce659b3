package dev.biengine.parser.lexer;

import dev.biengine.parser.GoogleSql;
import dev.biengine.parser.InvalidStatementException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One statement of a text, without its semicolon.
 *
 * @param lexemes all of them, spaces and comments included
 * @param google whether they follow GoogleSQL's lexical rules rather than H2's
 * @param end the index after the semicolon, or the length of the text
 */
public record SourceStatement(List<Lexeme> lexemes, boolean google, boolean endsWithSemicolon, int end) {
    /** After BEGIN, these start a transaction, in H2's dialect or in that of a PostgreSQL client. */
    public static final Set<String> TRANSACTION_WORDS =
            Set.of("WORK", "TRANSACTION", "TRAN", "ISOLATION", "READ", "NOT", "DEFERRABLE");

    public List<Lexeme> significant() {
        return lexemes.stream().filter(Lexeme::isSignificant).toList();
    }

    public String text() {
        return lexemes.stream().map(Lexeme::text).collect(Collectors.joining());
    }

    /** How many blocks start before its first statement. H2's own BEGIN starts none. */
    public int openedBlocks() {
        List<Lexeme> tokens = startsWith("BEGIN") ? significant() : List.of();
        int count = 0;
        while (count + 1 < tokens.size()
                && tokens.get(count).is("BEGIN")
                && (tokens.get(count + 1).kind() == Lexeme.Kind.WORD
                        || tokens.get(count + 1).is("("))
                && !TRANSACTION_WORDS.contains(tokens.get(count + 1).upperCase())) {
            count++;
        }
        return count;
    }

    public boolean startsWith(String... keywords) {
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

    /** The text between two indexes of the whole text. */
    public String text(int from, int to) {
        int first = Collections.binarySearch(
                lexemes, new Lexeme(Lexeme.Kind.SPACE, "", from), Comparator.comparingInt(Lexeme::start));
        StringBuilder text = new StringBuilder();
        for (int index = first; index < lexemes.size() && lexemes.get(index).start() < to; index++) {
            text.append(lexemes.get(index).text());
        }
        return text.toString();
    }

    /** The index after the last lexeme. */
    public int textEnd() {
        return endsWithSemicolon ? end - 1 : end;
    }

    /** Refuses what would take the recursion of parsing and rewriting too deep. */
    public void checkNesting() {
        tooDeepAt().ifPresent(position -> {
            throw InvalidStatementException.tooDeep(position);
        });
    }

    public OptionalInt tooDeepAt() {
        int depth = 0;
        for (Lexeme lexeme : lexemes) {
            depth = lexeme.is(")") || lexeme.is("]") ? Math.max(0, depth - 1) : depth;
            if ((lexeme.is("(") || lexeme.is("[")) && ++depth > GoogleSql.MAX_NESTING) {
                return OptionalInt.of(lexeme.start());
            }
        }
        return OptionalInt.empty();
    }
}
