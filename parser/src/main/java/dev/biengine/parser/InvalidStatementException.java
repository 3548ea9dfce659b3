package dev.biengine.parser;

/** A statement is certainly GoogleSQL, and is wrong. */
public final class InvalidStatementException extends RuntimeException {
    private final int position;
    private final boolean syntax;

    private InvalidStatementException(String message, int position, boolean syntax) {
        super(message);
        this.position = position;
        this.syntax = syntax;
    }

    static InvalidStatementException expected(String what, int position) {
        return new InvalidStatementException(what, position, true);
    }

    static InvalidStatementException refused(String why, int position) {
        return new InvalidStatementException(why, position, false);
    }

    static InvalidStatementException tooDeep(int position) {
        return refused("GoogleSQL may be nested " + GoogleSql.MAX_NESTING + " levels deep at most", position);
    }

    /** The index in the text where the fault starts. */
    public int position() {
        return position;
    }

    /** If so, the message says what was expected. Otherwise it is a sentence that names the culprit. */
    public boolean isSyntaxError() {
        return syntax;
    }
}
