package dev.biengine.parser.lexer;

import dev.biengine.parser.H2Syntax;
import java.util.Locale;

/**
 * A token of either dialect.
 *
 * @param start its index in the whole text
 */
public record Lexeme(Kind kind, String text, int start) {
    public enum Kind {
        WORD,
        QUOTED_NAME,
        BACKTICK_NAME,
        STRING,
        GOOGLE_STRING,
        NUMBER,
        SYMBOL,
        COMMENT,
        SPACE,
        /** From a quote that is never closed to the end of the text. */
        UNTERMINATED
    }

    /** Whether this is the given keyword or symbol. */
    public boolean is(String expected) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME || kind == Kind.BACKTICK_NAME;
    }

    /** A name's text without its quotes. */
    public String name() {
        return kind == Kind.WORD ? text : text.substring(1, text.length() - 1);
    }

    /** What H2 stores for a name. */
    public String storedName(H2Syntax syntax) {
        if (kind != Kind.QUOTED_NAME) {
            return syntax.storedName(kind == Kind.WORD ? text : name().replace("``", "`"));
        }
        return text.startsWith("[") ? name() : name().replace("\"\"", "\"");
    }

    public String upperCase() {
        return text.toUpperCase(Locale.ROOT);
    }

    public boolean isKeyword(H2Syntax syntax) {
        return kind == Kind.WORD && syntax.isKeyword(text);
    }

    public boolean isString() {
        return kind == Kind.STRING || kind == Kind.GOOGLE_STRING;
    }

    public boolean isSignificant() {
        return kind != Kind.SPACE && kind != Kind.COMMENT;
    }

    public int end() {
        return start + text.length();
    }
}
