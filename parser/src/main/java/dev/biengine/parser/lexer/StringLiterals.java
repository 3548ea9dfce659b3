package dev.biengine.parser.lexer;

import dev.biengine.parser.InvalidStatementException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** String literals: GoogleSQL's, and H2's. */
public final class StringLiterals {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\([xX]\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4}|[0-3][0-7]{2}|.)",
            Pattern.DOTALL);
    private static final String ESCAPE_LETTERS = "abfnrtv\\?\"'`";
    private static final String ESCAPED_CHARACTERS = "\007\b\f\n\r\t\013\\?\"'`";

    private StringLiterals() {}

    /** H2's literal for a value. */
    public static String quote(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    /** The value of a literal of either dialect. */
    public static String decode(Lexeme literal) {
        String text = literal.text();
        if (literal.kind() == Lexeme.Kind.GOOGLE_STRING) {
            return decode(text, literal.start());
        }
        return text.startsWith("$$")
                ? text.substring(2, text.length() - 2)
                : literal.name().replace("''", "'");
    }

    private static String decode(String literal, int position) {
        boolean raw = Character.isLetter(literal.charAt(0));
        int prefix = raw ? 1 : 0;
        int quotes = literal.startsWith("'''", prefix) || literal.startsWith("\"\"\"", prefix) ? 3 : 1;
        // As in BigQuery, a value does not depend on how its file ends lines.
        String body =
                literal.substring(prefix + quotes, literal.length() - quotes).replaceAll("\r\n?", "\n");
        if (raw) {
            return body;
        }
        return ESCAPE.matcher(body).replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, position + quotes)));
    }

    private static String unescape(MatchResult escape, int bodyPosition) {
        String code = escape.group(1);
        if (code.length() > 2) {
            boolean octal = Character.isDigit(code.charAt(0));
            return Character.toString(octal ? Integer.parseInt(code, 8) : Integer.parseInt(code.substring(1), 16));
        }
        int index = ESCAPE_LETTERS.indexOf(code);
        if (index < 0) {
            throw InvalidStatementException.expected("an escape sequence", bodyPosition + escape.start());
        }
        return ESCAPED_CHARACTERS.substring(index, index + 1);
    }
}
