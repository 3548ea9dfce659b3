package dev.biengine.parser.masking;

import static dev.biengine.parser.masking.SecretMasker.MASK;
import static dev.biengine.parser.masking.SecretMasker.looksSecret;

import dev.biengine.parser.H2Syntax;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A SQL text as others may read it: with all that could be a password, hash, salt or key replaced by {@code ***}.
 *
 * @param secretive whether the statement may deal in secrets, so that its errors may repeat them
 */
public record MaskedSql(String text, boolean secretive) {
    /** How H2 quotes the names and values in a message. The last may have been cut short. */
    private static final Pattern MESSAGE_ARGUMENT = Pattern.compile("\"(?:[^\"]++|\"\")*+\"?");

    private static final Pattern QUOTED_NAME = Pattern.compile("\"[\\p{L}_][\\p{L}\\p{N}_$.]*\"");
    /** Parameters and session variables, whose values the text does not show. */
    private static final Pattern HIDDEN_VALUE = Pattern.compile("[?@]|\\$[0-9]");

    private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}_$]+");

    /** In a text that is not known to have {@code parsed}, every literal is masked. */
    public static MaskedSql of(String sql, boolean parsed, SqlOrigin origin, H2Syntax syntax) {
        return SecretMasker.mask(sql, parsed, origin, syntax.hasBracketNames());
    }

    /** For a client, which does not know the database's syntax. */
    public static MaskedSql of(String sql, boolean parsed) {
        return SecretMasker.mask(sql, parsed, SqlOrigin.CLIENT, false);
    }

    /**
     * Masks the message of an error that this text caused. Names that the text shows anyway stay.
     *
     * @param fromH2 whether H2 wrote it, so that all it repeats of the input is in double quotes
     */
    public String maskMessage(String message, boolean fromH2) {
        boolean guarded = secretive || HIDDEN_VALUE.matcher(text).find();
        if (!fromH2) {
            return guarded || looksSecret(message) ? MASK : message;
        }
        Set<String> shown = guarded ? words(text) : Set.of();
        String masked = MESSAGE_ARGUMENT.matcher(message).replaceAll(match -> {
            String argument = match.group();
            boolean safe = guarded
                    ? QUOTED_NAME.matcher(argument).matches() && shown.containsAll(words(argument))
                    : !looksSecret(argument);
            return safe ? Matcher.quoteReplacement(argument) : '"' + MASK + '"';
        });
        // H2 passes on some messages of other drivers as they are.
        return looksSecret(MESSAGE_ARGUMENT.matcher(masked).replaceAll("")) ? MASK : masked;
    }

    private static Set<String> words(String text) {
        return NOT_A_WORD
                .splitAsStream(text.toUpperCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.toSet());
    }
}
