package dev.biengine.parser.masking;

import dev.biengine.parser.lexer.Lexeme;
import dev.biengine.parser.lexer.Lexeme.Kind;
import dev.biengine.parser.lexer.OwnStatement;
import dev.biengine.parser.lexer.SourceStatement;
import dev.biengine.parser.lexer.StatementSplitter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides which tokens of a text could be secrets. When in doubt, it masks. */
final class SecretMasker {
    static final String MASK = "***";

    /** A statement that has one of these words may have a secret in any of its literals. */
    private static final String WORDS = "PASSWORD|SALT|HASH|IDENTIFIED|CIPHER|ENCRYPT|DECRYPT|LINKED|LINK_SCHEMA";

    private static final Pattern SECRET_WORD = Pattern.compile(WORDS, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    /** A URL that may hold credentials, a setting that does, or SQL that has a secret. */
    private static final Pattern SECRET_TEXT = Pattern.compile(
            "jdbc:|://\\S{0,2048}@|(?:password|passwd|pwd|secret|token|key|credential|signature|sig)\\s*+=|\\b(?:"
                    + WORDS + ")\\b\\s*+(?:\\(|['\"](?!$)|\\\\++'|\\$\\$|\\[\\*]|[XN]'|U&'|TABLE\\b|BY\\b)",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    /** A text that parsed and has none of these, in upper case, is left alone without being tokenized. */
    private static final List<String> SIGNS =
            List.of((WORDS + "|JDBC:|://|PASSWD|PWD|SECRET|TOKEN|KEY|CREDENTIAL|SIG|EXEC|DECLARE|RUNSCRIPT|@|--HIDE--")
                    .split("\\|", -1));

    private static final Set<String> SCRIPT_STEPS = Set.of("DECLARE", "SET", "EXECUTE");
    private static final Set<String> CREDENTIAL_KEYWORDS = Set.of("PASSWORD", "SALT", "HASH", "ADMIN");

    private final boolean parsed;
    private final StringBuilder masked = new StringBuilder();
    private boolean secretive;
    /** After PASSWORD and the like, a name may be a secret that was given the wrong quotes, or none. */
    private boolean namesAreSecret;

    private SecretMasker(boolean parsed) {
        this.parsed = parsed;
    }

    static MaskedSql mask(String sql, boolean parsed, SqlOrigin origin, boolean bracketNames) {
        boolean fromClient = origin == SqlOrigin.CLIENT;
        if (parsed && fromClient && SIGNS.stream().noneMatch(sql.toUpperCase(Locale.ROOT)::contains)) {
            return new MaskedSql(sql, false);
        }
        // The last is H2's own marker for a text that must not be logged.
        boolean maskAllLiterals = !parsed || origin == SqlOrigin.DYNAMIC || sql.contains("--hide--");
        SecretMasker masker = new SecretMasker(parsed);
        StatementSplitter statements =
                fromClient ? new StatementSplitter(sql, bracketNames) : StatementSplitter.insideScript(sql);
        while (statements.hasNext()) {
            masker.append(statements.nextPiece(), maskAllLiterals);
        }
        return new MaskedSql(masker.masked.toString(), masker.secretive || !fromClient);
    }

    /** Whether the inside of a literal, a comment or a message looks as if it held a secret. */
    static boolean looksSecret(String text) {
        return SECRET_TEXT.matcher(text).find();
    }

    private void append(SourceStatement statement, boolean maskAllLiterals) {
        boolean mayHoldSecret = mayHoldSecret(statement);
        boolean maskLiterals = maskAllLiterals || mayHoldSecret;
        boolean takesCredentials = takesCredentials(statement);
        boolean unbalanced = statement.lexemes().stream().anyMatch(lexeme -> lexeme.kind() == Kind.UNTERMINATED);
        // RUNSCRIPT fails with the error of a statement that is not in sight.
        secretive |= maskLiterals || statement.startsWith("RUNSCRIPT");
        // In a text that did not parse, a semicolon may be part of the secret.
        namesAreSecret &= !parsed;
        for (Lexeme lexeme : statement.lexemes()) {
            boolean secret = switch (lexeme.kind()) {
                case STRING, GOOGLE_STRING, COMMENT -> maskLiterals || looksSecret(lexeme.text());
                case NUMBER -> maskLiterals;
                case QUOTED_NAME, BACKTICK_NAME ->
                    namesAreSecret || (!parsed && mayHoldSecret) || looksSecret(lexeme.name());
                case WORD, SYMBOL ->
                    namesAreSecret
                            && !CREDENTIAL_KEYWORDS.contains(lexeme.text().toUpperCase(Locale.ROOT));
                case UNTERMINATED -> true;
                case SPACE -> false;
            };
            secretive |= secret;
            masked.append(secret ? maskOf(lexeme) : lexeme.text());
            if (unbalanced && lexeme.isString()) {
                // A stray quote may have turned the rest inside out.
                return;
            }
            namesAreSecret |= takesCredentials && lexeme.kind() == Kind.WORD && isSecretWord(lexeme);
        }
        masked.append(statement.endsWithSemicolon() ? ";" : "");
    }

    /** Variables and dynamic SQL can carry a secret to a statement that does not show it. */
    private static boolean mayHoldSecret(SourceStatement statement) {
        List<Lexeme> tokens = statement.significant();
        boolean assignsVariable = tokens.stream().anyMatch(token -> token.is("@"))
                && tokens.stream().anyMatch(token -> token.is("SET") || token.is(":="));
        int first = statement.google() ? statement.openedBlocks() : 0;
        boolean scriptStep = statement.google()
                && first < tokens.size()
                && SCRIPT_STEPS.contains(tokens.get(first).upperCase())
                && OwnStatement.of(statement).isEmpty();
        return assignsVariable
                || scriptStep
                || statement.startsWith("EXECUTE")
                || statement.startsWith("EXEC")
                || tokens.stream().anyMatch(SecretMasker::isSecretWord);
    }

    private boolean takesCredentials(SourceStatement statement) {
        if (!parsed) {
            return Stream.of("SELECT", "WITH", "INSERT", "UPDATE", "DELETE", "MERGE")
                    .noneMatch(statement::startsWith);
        }
        return statement.startsWith("CREATE", "USER")
                || statement.startsWith("ALTER", "USER")
                || Stream.of("SET", "SCRIPT", "RUNSCRIPT").anyMatch(statement::startsWith);
    }

    private static boolean isSecretWord(Lexeme token) {
        return token.isName() && SECRET_WORD.matcher(token.name()).matches();
    }

    private static String maskOf(Lexeme lexeme) {
        return switch (lexeme.kind()) {
            case STRING, GOOGLE_STRING -> "'" + MASK + "'";
            case COMMENT -> "/* " + MASK + " */";
            default -> MASK;
        };
    }
}
