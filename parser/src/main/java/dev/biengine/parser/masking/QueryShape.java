package dev.biengine.parser.masking;

import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.lexer.StatementSplitter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A statement without its comments, and with {@code ?} for each literal and for each list of them after IN or in
 * brackets.
 *
 * @param text up to {@link #MAX_LENGTH} characters
 * @param hash of the whole shape, whatever its spacing and the case of its unquoted words
 */
public record QueryShape(String text, long hash) {
    public static final int MAX_LENGTH = 4000;

    private static final String VALUE = "?";
    private static final Set<String> BEFORE_SIGN = Set.of("(", "[", ",", "=", "<", ">", "BETWEEN", "AND");
    private static final Pattern BRACKET_NAME = Pattern.compile("\\[\\p{L}[\\p{L}\\p{N}_ ]*]");

    /** @param key the text in the form that is hashed */
    private record Token(String text, String key, boolean afterSpace) {}

    static QueryShape of(String sql, boolean inScript, boolean bracketNames) {
        StatementSplitter statements =
                inScript ? StatementSplitter.insideScript(sql) : new StatementSplitter(sql, bracketNames);
        List<Token> tokens = new ArrayList<>();
        while (statements.hasNext()) {
            boolean afterSpace = true;
            for (Lexeme lexeme : statements.nextPiece().lexemes()) {
                if (lexeme.isSignificant()) {
                    add(tokens, lexeme, afterSpace);
                }
                afterSpace = !lexeme.isSignificant();
            }
        }
        String text = tokens.stream()
                .map(token -> token.afterSpace() ? " " + token.text() : token.text())
                .collect(Collectors.joining())
                .strip();
        String key = tokens.stream().map(Token::key).collect(Collectors.joining(" "));
        return new QueryShape(
                text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH - 1) + "…" : text,
                UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits());
    }

    private static void add(List<Token> tokens, Lexeme lexeme, boolean afterSpace) {
        if (!isValue(lexeme)) {
            String key = lexeme.kind() == Kind.WORD ? lexeme.upperCase() : lexeme.text();
            tokens.add(new Token(lexeme.text(), key, afterSpace));
            return;
        }
        boolean signed = before(tokens, 1).equals("-") && BEFORE_SIGN.contains(before(tokens, 2));
        boolean spaced = signed ? tokens.remove(tokens.size() - 1).afterSpace() : afterSpace;
        boolean continuesList = before(tokens, 1).equals(",")
                && before(tokens, 2).equals(VALUE)
                && (before(tokens, 3).equals("[")
                        || (before(tokens, 3).equals("(") && before(tokens, 4).equals("IN")));
        if (continuesList) {
            tokens.remove(tokens.size() - 1);
        } else {
            tokens.add(new Token(VALUE, VALUE, spaced));
        }
    }

    private static String before(List<Token> tokens, int steps) {
        return steps > tokens.size() ? "" : tokens.get(tokens.size() - steps).key();
    }

    private static boolean isValue(Lexeme lexeme) {
        return switch (lexeme.kind()) {
            case STRING, GOOGLE_STRING, NUMBER, UNTERMINATED -> true;
            // Where brackets quote names, a GoogleSQL array looks like one.
            case QUOTED_NAME, BACKTICK_NAME ->
                SecretMasker.looksSecret(lexeme.name())
                        || (lexeme.text().startsWith("[")
                                && !BRACKET_NAME.matcher(lexeme.text()).matches());
            case WORD, SYMBOL, COMMENT, SPACE -> lexeme.is(VALUE);
        };
    }
}
