package dev.biengine.parser;

import java.util.Locale;

/**
 * A token of either dialect.
 *
 * @param start its index in the whole text
 */
record Lexeme(Kind kind, String text, int start) {
    enum Kind {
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
    boolean is(String expected) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME || kind == Kind.BACKTICK_NAME;
    }

    /** A name's text without its quotes. */
    String name() {
        return kind == Kind.WORD ? text : text.substring(1, text.length() - 1);
    }

    /** What H2 stores for a name. */
    String storedName(Catalog catalog) {
        if (kind != Kind.QUOTED_NAME) {
            return catalog.storedName(kind == Kind.WORD ? text : name().replace("``", "`"));
        }
        return text.startsWith("[") ? name() : name().replace("\"\"", "\"");
    }

    String upperCase() {
        return text.toUpperCase(Locale.ROOT);
    }

    boolean isKeyword(H2Syntax syntax) {
        return kind == Kind.WORD && syntax.isKeyword(text);
    }

    boolean isString() {
        return kind == Kind.STRING || kind == Kind.GOOGLE_STRING;
    }

    boolean isSignificant() {
        return kind != Kind.SPACE && kind != Kind.COMMENT;
    }

    int end() {
        return start + text.length();
    }
}
