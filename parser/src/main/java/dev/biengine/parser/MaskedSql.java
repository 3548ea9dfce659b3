package dev.biengine.parser;

import dev.biengine.parser.Lexeme.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A SQL text as others may read it: with all that could be a password, hash, salt or key replaced by {@code ***}. */
public final class MaskedSql {
    private static final String MASK = "***";
    private static final int CASELESS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;

    /** A statement that has one of these words may have a secret in any of its literals. */
    private static final String SECRET_WORDS =
            "PASSWORD|SALT|HASH|IDENTIFIED|CIPHER|ENCRYPT|DECRYPT|LINKED|LINK_SCHEMA";

    private static final Pattern SECRET_WORD = Pattern.compile(SECRET_WORDS, CASELESS);
    /** A URL that may hold credentials, a setting that does, or SQL with a secret, inside a literal or a comment. */
    private static final Pattern SECRET_TEXT = Pattern.compile(
            "jdbc:|://[^\\s/]*@|(?:password|passwd|pwd|secret|token|key|signature|sig)\\s*+[=:]" + "|\\b(?:"
                    + SECRET_WORDS + ")\\b(?:\\s++TABLE\\b|\\s*+(?:['\"(]|\\\\+'|\\$\\$|[XN]'|U&'))",
            CASELESS);
    /** Finds, in one quick pass, every text that the rules could change. */
    private static final Pattern WORTH_READING = Pattern.compile(
            SECRET_WORDS + "|jdbc:|://|passwd|pwd|secret|token|key\\s*+[=:]|sig|EXEC|RUNSCRIPT|@|--hide--", CASELESS);
    /** How H2 quotes the names and values in a message. The last may have been cut short. */
    private static final Pattern MESSAGE_ARGUMENT = Pattern.compile("\"(?:[^\"]++|\"\")*+\"?");

    private static final Pattern URL = Pattern.compile("(?:jdbc:|\\b\\w++://)\\S*+", CASELESS);
    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}_$]+");
    /** What may stay after PASSWORD, SALT or HASH in a statement about users. */
    private static final Set<String> USER_KEYWORDS = Set.of("PASSWORD", "SALT", "HASH", "ADMIN");

    private final String text;
    private final boolean secretive;

    private MaskedSql(String text, boolean secretive) {
        this.text = text;
        this.secretive = secretive;
    }

    /** In a text that is not known to have {@code parsed}, every literal is masked. */
    public static MaskedSql of(String sql, boolean parsed, H2Syntax syntax) {
        if (parsed && !WORTH_READING.matcher(sql).find()) {
            return new MaskedSql(sql, false);
        }
        // H2's own marker for a text that must not be logged.
        boolean maskAll = !parsed || sql.contains("--hide--");
        boolean secretive = maskAll;
        StringBuilder masked = new StringBuilder();
        StatementSplitter statements = new StatementSplitter(sql, syntax);
        while (statements.hasNext()) {
            SourceStatement statement = statements.next();
            boolean maskLiterals = maskAll || mayHoldSecret(statement);
            secretive |=
                    mask(statement, maskLiterals, parsed, masked) || maskLiterals || statement.startsWith("RUNSCRIPT");
            List<Lexeme> lexemes = statement.lexemes();
            if (lexemes.isEmpty() || lexemes.get(lexemes.size() - 1).end() < statement.end()) {
                masked.append(';');
            }
        }
        return new MaskedSql(masked.toString(), secretive);
    }

    public String text() {
        return text;
    }

    /**
     * Masks the message of an error that this text caused.
     *
     * @param fromH2 whether H2 wrote it, so that all it repeats of the input is in double quotes
     */
    public String maskMessage(String message, boolean fromH2) {
        if (!fromH2 && (secretive || SECRET_TEXT.matcher(message).find())) {
            return MASK;
        }
        Set<String> shown = secretive ? words(text) : Set.of();
        String masked = MESSAGE_ARGUMENT.matcher(message).replaceAll(argument -> {
            boolean safe = !SECRET_TEXT.matcher(argument.group()).find()
                    && (!secretive || isNameAmong(argument.group(), shown));
            return safe ? Matcher.quoteReplacement(argument.group()) : '"' + MASK + '"';
        });
        return URL.matcher(masked)
                .replaceAll(url -> SECRET_TEXT.matcher(url.group()).find() ? MASK : "$0");
    }

    private static boolean isNameAmong(String quoted, Set<String> shown) {
        return quoted.matches("\"[\\p{L}_][\\p{L}\\p{N}_$.]*\"") && shown.containsAll(words(quoted));
    }

    private static Set<String> words(String text) {
        return NOT_A_WORD
                .splitAsStream(text.toUpperCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toSet());
    }

    /** Variables and dynamic SQL can carry a secret to a statement that does not show it. */
    private static boolean mayHoldSecret(SourceStatement statement) {
        List<Lexeme> tokens = statement.significant();
        boolean assignsVariable = tokens.stream().anyMatch(token -> token.is("@"))
                && tokens.stream().anyMatch(token -> token.is("SET") || token.is(":="));
        return assignsVariable
                || statement.startsWith("EXECUTE")
                || statement.startsWith("EXEC")
                || tokens.stream()
                        .anyMatch(token -> token.isName()
                                && SECRET_WORD.matcher(token.name()).matches());
    }

    /** Returns whether anything was masked. */
    private static boolean mask(SourceStatement statement, boolean maskLiterals, boolean parsed, StringBuilder masked) {
        // After such a word, a name may be a password that was given the wrong quotes, or none.
        boolean namesMayBeSecret = !parsed || isAboutUsers(statement);
        boolean afterSecretWord = false;
        boolean unbalanced = statement.lexemes().stream().anyMatch(lexeme -> lexeme.kind() == Kind.UNTERMINATED);
        boolean changed = false;
        for (Lexeme lexeme : statement.lexemes()) {
            boolean secret = switch (lexeme.kind()) {
                case STRING, COMMENT ->
                    maskLiterals || SECRET_TEXT.matcher(lexeme.text()).find();
                case NUMBER -> maskLiterals;
                case QUOTED_NAME, BACKTICK_NAME ->
                    afterSecretWord
                            || (!parsed && lexeme.kind() == Kind.QUOTED_NAME)
                            || SECRET_TEXT.matcher(lexeme.text()).find();
                case WORD, SYMBOL ->
                    afterSecretWord && !USER_KEYWORDS.contains(lexeme.text().toUpperCase(Locale.ROOT));
                case UNTERMINATED -> true;
                case SPACE -> false;
            };
            changed |= secret;
            masked.append(secret ? maskOf(lexeme) : lexeme.text());
            if (secret && unbalanced && lexeme.kind() != Kind.NUMBER) {
                // A stray quote may have turned the rest inside out.
                break;
            }
            afterSecretWord |= namesMayBeSecret
                    && lexeme.kind() == Kind.WORD
                    && SECRET_WORD.matcher(lexeme.text()).matches();
        }
        return changed;
    }

    private static boolean isAboutUsers(SourceStatement statement) {
        return statement.startsWith("CREATE", "USER") || statement.startsWith("ALTER", "USER");
    }

    private static String maskOf(Lexeme lexeme) {
        return switch (lexeme.kind()) {
            case STRING -> "'" + MASK + "'";
            case COMMENT -> "/* " + MASK + " */";
            default -> MASK;
        };
    }
}
