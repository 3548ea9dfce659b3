package dev.biengine.parser;

/** A statement is certainly GoogleSQL, and is wrong. */
public final class InvalidStatementException extends RuntimeException {
    private final int position;
    private final boolean syntax;

    private final int scriptLine;

    private InvalidStatementException(String message, int position, boolean syntax, int scriptLine) {
        super(message);
        this.position = position;
        this.syntax = syntax;
        this.scriptLine = scriptLine;
    }

    public static InvalidStatementException expected(String what, int position) {
        return new InvalidStatementException(what, position, true, 0);
    }

    public static InvalidStatementException refused(String why, int position) {
        return new InvalidStatementException(why, position, false, 0);
    }

    static InvalidStatementException tooLong() {
        return refused("A script may have " + GoogleSql.MAX_STATEMENT_LENGTH + " characters at most", 0);
    }

    public static InvalidStatementException tooDeep(int position) {
        return refused("GoogleSQL may be nested " + GoogleSql.MAX_NESTING + " levels deep at most", position);
    }

    InvalidStatementException inScriptLine(int line) {
        return new InvalidStatementException(String.valueOf(getMessage()), position, syntax, line);
    }

    /** The line of the fault in a script, counted from its BEGIN; 0 outside one. */
    public int scriptLine() {
        return scriptLine;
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
